//! Solids that fall, topple, float and drive.

mod cells;
mod collapse;
mod contact;
mod floating;
mod joints;
mod keeping;
mod scenes;

use crate::support::Lab;

/// Materials that nothing breaks or changes. `d300` has a density of 300 kg/m³, and so on.
fn materials() -> String {
    let by_density = [100, 150, 300, 400, 500, 600, 700, 900, 2500, 7800].map(|density| {
        format!(r#""d{density}": (kind: Solid, density: {density}, hardness: 1, friction: 0.5, heat_conductivity: 0),"#)
    });
    by_density.concat()
}

const HELPERS: &str = "
    local function box(x, y, w, h, material)
        world.fill(x, y, w, h, material or 't:d500')
        return world.loosen(x, y, w, h)[1]
    end
    local function boat(x, y, w, h, material)
        world.fill(x, y, w, h, material)
        world.fill(x + 1, y, w - 2, h - 1, 'empty')
        return world.loosen(x, y, w, h)[1]
    end
    local function mean(ticks, read)
        local sum = 0
        for _ = 1, ticks do world.step() sum += read() end
        return sum / ticks
    end
    local function first() return world.bodies()[1].stats() end
";

fn lab() -> Lab {
    Lab::materials(&materials())
}

/// Runs a script that has the helpers, and returns its numbers.
#[track_caller]
fn measure<const N: usize>(lab: &mut Lab, script: &str) -> [f64; N] {
    let numbers = lab.numbers(&format!("{HELPERS} {script}"));
    println!("{numbers:?}");
    numbers
}

/// Runs a script that has the helpers, and returns what it does as text.
#[track_caller]
fn play(lab: &mut Lab, script: &str) -> String {
    lab.run(&format!("{HELPERS} {script}"))
}
