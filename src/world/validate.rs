//! Checks everything that the world promises about itself. It looks at every cell, so it is too slow for each tick.

use super::World;

impl World {
    /// Describes the first invariant that does not hold, if there is one.
    pub fn validate(&self) -> Result<(), String> {
        self.grid.validate(self.chunks())?;
        let mut owned_proxies = self.mask();
        for layer in self.layers.each() {
            layer.validate(self.bounds(), &mut owned_proxies)?;
        }
        for pos in self.bounds().cells() {
            if self.cell(pos).is_proxy() && !owned_proxies.contains(pos) {
                return Err(format!("nothing owns the proxy cell at {pos:?}"));
            }
            for &(field, default) in &self.material(pos).state.0 {
                if !self.field(pos, field).is_some_and(|value| value.same_type(default)) {
                    return Err(format!("{pos:?} lacks its state field `{}`", self.registry.field_name(field)));
                }
            }
        }
        Ok(())
    }
}
