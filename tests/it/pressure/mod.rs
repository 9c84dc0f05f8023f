//! Enclosed gas, and all that it pushes.

mod gas;
mod keeping;
mod liquids;
mod scenes;
mod solids;

use crate::support::Lab;

/// `gas` is like air, and keeps its heat. `slug` slides freely, and nothing breaks it.
const MATERIALS: &str = r#"
    "gas": (kind: Gas, density: 1.2, heat_conductivity: 0),
    "dense": (kind: Gas, density: 1.2, heat_conductivity: 0, expands: 5),
    "slug": (kind: Solid, density: 7800, hardness: 1, friction: 0, heat_conductivity: 0),
    "shell": (kind: Solid, density: 2500, strength: 2, heat_conductivity: 0),"#;

const HELPERS: &str = "
    local function new(width, height) world.new { width = width, height = height, pressure = true } end
    local function room(x, y, w, h, material, thickness)
        local t = thickness or 1
        world.fill(x - t, y - t, w + 2 * t, h + 2 * t, material or 'wall') world.fill(x, y, w, h, 'empty')
    end
    local function box(x, y, w, h, material) world.fill(x, y, w, h, material) return world.loosen(x, y, w, h)[1] end
    local function enclosed_amount()
        local sum = 0
        for _, cavity in world.cavities() do sum += cavity.amount end
        return sum
    end
";

fn lab() -> Lab {
    Lab::materials(MATERIALS)
}

/// Runs a script that has the helpers, and returns its numbers.
#[track_caller]
fn measure<const N: usize>(lab: &mut Lab, script: &str) -> [f64; N] {
    let numbers = lab.numbers(&format!("{HELPERS} {script}"));
    println!("{numbers:?}");
    numbers
}
