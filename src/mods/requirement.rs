//! One entry of a manifest's `depends` or `optional`, such as `"lib"` or `"lib >= 2.0"`.

use crate::{
    diagnostic::{Diagnostic, Name},
    registry::names::normalise,
};

/// A mod that another asks for.
pub struct Requirement<'a> {
    pub name: Name,
    least_version: Option<&'a str>,
}

impl<'a> Requirement<'a> {
    pub fn read(written: &'a str) -> Self {
        match written.split_once(">=") {
            Some((name, version)) => Self { name: normalise(name).into(), least_version: Some(version.trim()) },
            None => Self { name: normalise(written).into(), least_version: None },
        }
    }

    /// Fails unless the `installed` version of the mod will do for the mod `asker`.
    pub fn check(&self, asker: &str, installed: &str) -> Result<(), Diagnostic> {
        let Some(least) = self.least_version else { return Ok(()) };
        let Some(least_numbers) = numbers_of(least) else {
            return Err(
                Diagnostic::error(format!("`{least}` is not a version")).help("write numbers and dots, as in 2.0")
            );
        };
        if numbers_of(installed).is_some_and(|numbers| numbers >= least_numbers) {
            return Ok(());
        }
        let name = &self.name;
        let found = if installed.is_empty() { "gives no version".into() } else { format!("is version {installed}") };
        let message = format!("`{asker}` needs version {least} of the mod `{name}`, and the one installed {found}");
        Err(Diagnostic::error(message).help(format!("update `{name}`")))
    }
}

/// The numbers of a version such as `v2.10.0-beta`, less any zeros at the end, so that 2 and 2.0 are the same.
fn numbers_of(version: &str) -> Option<Vec<u64>> {
    let dotted = version.trim().trim_start_matches('v').split(['-', '+', ' ']).next()?;
    let mut numbers: Vec<u64> = dotted.split('.').map(|part| part.parse().ok()).collect::<Option<_>>()?;
    while numbers.last() == Some(&0) {
        numbers.pop();
    }
    Some(numbers)
}
