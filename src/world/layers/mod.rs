//! The list of layers. Everything that must cover every kind of state loops over it.

pub mod blasts;
pub mod bodies;
pub mod charge;
pub mod events;
pub mod pressure;
pub mod signs;
pub mod zones;

use super::{
    chunks::ChunkLayout,
    layer::{Layer, Placement},
};

/// Declares [`Layers`] from one list, so that no method can leave a layer out.
macro_rules! layers {
    ($($(#[$doc:meta])* $name:ident: $layer:ty,)*) => {
        /// Every kind of state that a world has besides its cells.
        #[derive(Clone, Debug)]
        pub struct Layers {
            $($(#[$doc])* pub $name: $layer,)*
        }

        impl Layers {
            pub fn new(layout: ChunkLayout) -> Self {
                Self { $($name: Layer::new(layout),)* }
            }

            /// The layers, in the order that they are saved and hashed.
            pub fn each(&self) -> impl Iterator<Item = &dyn Layer> {
                [$(&self.$name as &dyn Layer,)*].into_iter()
            }

            pub fn each_mut(&mut self) -> impl Iterator<Item = &mut dyn Layer> {
                [$(&mut self.$name as &mut dyn Layer,)*].into_iter()
            }

            /// Calls [`Layer::copy_from`] for each.
            pub(super) fn copy_from(&mut self, source: &Self, placement: &Placement) {
                $(self.$name.copy_from(&source.$name, placement);)*
            }
        }
    };
}

layers! {
    /// Which cells carry electric charge.
    charge: charge::Charge,
    /// What hooks have yet to hear of.
    events: events::Events,
    /// The SPH and smoke zones, and the matter that has left them.
    zones: zones::Zones,
    /// The labels that the player and scripts have put up.
    signs: signs::Signs,
    /// The explosives that are going off together, and the shocks that are on their way.
    blasts: blasts::Blasts,
    /// The solids that move, and the joints between them.
    bodies: bodies::Bodies,
    /// The cavities, and the gas in them.
    pressure: pressure::Pressure,
}
