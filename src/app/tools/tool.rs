//! The list of tools, with their names and keys.

/// What the pointer does on the canvas.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tool {
    #[default]
    Brush,
    Line,
    Rectangle,
    Ellipse,
    Fill,
    Eraser,
    /// The eyedropper.
    Pick,
    Select,
    Sign,
    /// It tints cells.
    Paint,
    Heat,
    Cool,
    Spark,
    Blast,
    Pump,
    Stir,
    Grab,
    Loosen,
    Freeze,
    Joint,
    LiquidZone,
    SmokeZone,
    /// A tool that a mod offers. The toolbox knows which.
    Mod,
}

/// How a built-in tool is shown to the player.
pub struct ToolListing {
    pub tool: Tool,
    pub name: &'static str,
    /// The key that chooses it. A letter is in lower case.
    pub key: char,
    /// What it does, for its tooltip.
    pub help: &'static str,
}

impl ToolListing {
    /// The tool's letter as it is printed on a key.
    pub fn key_label(&self) -> String {
        self.key.to_ascii_uppercase().to_string()
    }
}

impl Tool {
    /// The built-in tools, in the order of their buttons.
    pub const ALL: [ToolListing; 22] = [
        ToolListing { tool: Self::Brush, name: "Brush", key: 'b', help: "Paints; the right button erases" },
        ToolListing { tool: Self::Line, name: "Line", key: 'l', help: "Drag from one end to the other" },
        ToolListing { tool: Self::Rectangle, name: "Rectangle", key: 'r', help: "Drag from corner to corner" },
        ToolListing { tool: Self::Ellipse, name: "Ellipse", key: 'o', help: "Drag from corner to corner" },
        ToolListing { tool: Self::Fill, name: "Fill", key: 'f', help: "Replaces everything joined to the cell" },
        ToolListing { tool: Self::Eraser, name: "Eraser", key: 'e', help: "Empties cells, particles and smoke" },
        ToolListing { tool: Self::Pick, name: "Eyedropper", key: 'i', help: "Takes up the material under the pointer" },
        ToolListing { tool: Self::Select, name: "Select", key: 'm', help: "Drag, then copy, cut, or keep as a stamp" },
        ToolListing {
            tool: Self::Sign,
            name: "Sign",
            key: 't',
            help: "Click to write a label, or to change one; the right button removes it",
        },
        ToolListing {
            tool: Self::Paint,
            name: "Paint",
            key: '7',
            help: "Colours what is there; the right button washes it",
        },
        ToolListing { tool: Self::Heat, name: "Heat", key: 'h', help: "Warms, melts and lights things" },
        ToolListing { tool: Self::Cool, name: "Cool", key: 'c', help: "Chills and freezes things" },
        ToolListing { tool: Self::Spark, name: "Spark", key: 'k', help: "Charges conductors, and flips switches" },
        ToolListing { tool: Self::Blast, name: "Blast", key: 'x', help: "Click for an explosion" },
        ToolListing {
            tool: Self::Pump,
            name: "Pump",
            key: '6',
            help: "Hold inside a sealed vessel to pump air in; the right button pumps it out",
        },
        ToolListing {
            tool: Self::Stir,
            name: "Stir and blow",
            key: 'g',
            help: "Drags the liquid and the air in zones",
        },
        ToolListing { tool: Self::Grab, name: "Grab", key: 'a', help: "Drag a body about; let go to throw it" },
        ToolListing {
            tool: Self::Loosen,
            name: "Loosen",
            key: 's',
            help: "Click a piece, or drag over solids, to let them move",
        },
        ToolListing {
            tool: Self::Freeze,
            name: "Freeze",
            key: 'd',
            help: "Click a piece, or drag over solids, to pin them where they are",
        },
        ToolListing {
            tool: Self::Joint,
            name: "Joint",
            key: 'j',
            help: "Places hinges, motors, springs, ropes and sliders; click one to edit it, right-click to remove it",
        },
        ToolListing {
            tool: Self::LiquidZone,
            name: "Liquid zone",
            key: 'z',
            help: "Drag out a place where liquids slosh; drag one to move or resize it",
        },
        ToolListing {
            tool: Self::SmokeZone,
            name: "Smoke zone",
            key: 'v',
            help: "Drag out a place where smoke swirls; drag one to move or resize it",
        },
    ];

    /// The built-in tools that can be chosen in the flat view, or inside a deep zone.
    pub fn available(is_inside: bool) -> impl Iterator<Item = ToolListing> {
        Self::ALL.into_iter().filter(move |listing| !is_inside || listing.tool.works_in_depth())
    }

    /// Whether it puts down the chosen material.
    pub fn paints(self) -> bool {
        matches!(self, Self::Brush | Self::Line | Self::Rectangle | Self::Ellipse | Self::Fill)
    }

    /// Whether it acts all along the pointer's path.
    pub fn is_freehand(self) -> bool {
        matches!(self, Self::Brush | Self::Eraser | Self::Paint | Self::Heat | Self::Cool | Self::Spark)
    }

    /// Whether it can be used inside a deep zone.
    pub fn works_in_depth(self) -> bool {
        self.is_freehand() || matches!(self, Self::Blast | Self::Stir)
    }
}
