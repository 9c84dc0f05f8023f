//! Describes the functions with which a mod reaches the player.

use super::group::{Group, Member};

/// What a mod offers the player.
pub const OFFERS: Group = Group {
    title: "Offers in `silt`",
    tables: &["silt"],
    introduction: "These add things for the player to use, and [Reaching the player](player.md) explains them. They \
        work only while mods load.",
    members: &[
        Member {
            name: "setting",
            luau_type: "(name: string, def: SettingDef) -> any",
            description: "Adds a setting to the mod list, and returns the value that the player has set, or else its \
                default. Changing it reloads the mods.",
        },
        Member {
            name: "control",
            luau_type: "(name: string, def: ControlDef) -> string",
            description: "Declares an action with a key, which the player can change, and returns its id for \
                `world.held`.",
        },
        Member {
            name: "tool",
            luau_type: "(name: string, def: ToolDef) -> string",
            description: "Adds a tool to the palette, which the player uses on the world with the mouse, and returns \
                its id.",
        },
        Member {
            name: "button",
            luau_type: "(name: string, def: ButtonDef) -> string",
            description: "Adds an entry to the Mods menu, which runs a function when it is chosen, and returns its id.",
        },
        Member {
            name: "view",
            luau_type: "(name: string, def: ViewDef) -> string",
            description: "Adds an entry to the View menu, which draws over the world while it is on, and returns its \
                id.",
        },
        Member {
            name: "generator",
            luau_type: "(name: string, def: GeneratorDef) -> string",
            description: "Adds a choice to New world, which fills the empty world with a function, and returns its id.",
        },
        Member {
            name: "on_draw",
            luau_type: "(hook: (draw: Draw) -> ()) -> ()",
            description: "Has the game call a function for every picture, in the window and in files, to draw over the \
                world. The function may read the world, but not change it.",
        },
    ],
};

/// What any script can ask of the player, and tell them.
pub const IN_WORLD: Group = Group {
    title: "The player in `world`",
    tables: &["world"],
    introduction: "These read what the player does, and show them things. None of them changes the world or its hash.",
    members: &[
        Member {
            name: "held",
            luau_type: "(id: string) -> boolean",
            description: "Returns whether the key of a control from `silt.control` is down. The answer is the same all \
                through a tick. A bare name is this mod's.",
        },
        Member {
            name: "pointer",
            luau_type: "() -> (number?, number?)",
            description: "Returns the x and y of the cell that the pointer is over, or nil if it is not over the \
                world.",
        },
        Member {
            name: "playing",
            luau_type: "() -> boolean",
            description: "Returns whether the window is in play mode (F5), in which the keys belong to the mods, so \
                that a game can wait for the player. With no window it is `true`.",
        },
        Member {
            name: "say",
            luau_type: "(text: string) -> ()",
            description: "Shows the player a message for a few seconds, and prints it.",
        },
        Member {
            name: "sound",
            luau_type: "(name: string, x: number, y: number, volume: number?, pitch: number?) -> ()",
            description: "Plays a sound from a cell. `name` is a family, such as `\"chime\"`, or the path of a WAV or \
                Ogg file in the mod. `volume` is from 0 to 2, and a `pitch` of 2 is an octave up. Both are 1 by \
                default.",
        },
        Member {
            name: "follow",
            luau_type: "(x: number?, y: number?, rows: number?) -> ()",
            description: "Has the camera follow a point, until it is given another. If `rows` is given, play mode \
                zooms to show that many rows of cells. With no point, it lets the camera go.",
        },
        Member {
            name: "open",
            luau_type: "(scene: string) -> ()",
            description: "Has the window open a scene in place of this world, as the library would. A bare name is \
                this mod's. It works only in a button's `on_press`.",
        },
    ],
};

/// The table that an `on_draw` hook is given.
pub const DRAW: Group = Group {
    title: "`draw`",
    tables: &["draw"],
    introduction: "An `on_draw` function is given this table. What it draws lies over the picture, and changes no \
        cell. It takes world coordinates, which are rounded down. A `Color` is `\"#rrggbb\"`, `\"#rrggbbaa\"` or \
        `0xRRGGBB`. A `Style` is `{ glow = … }`, from 0 to 1. For text and images it may also have a whole `scale`, \
        and an `align` of `\"left\"`, `\"center\"` or `\"right\"`.",
    members: &[
        Member {
            name: "dot",
            luau_type: "(x: number, y: number, color: Color, style: Style?) -> ()",
            description: "Draws a dot the size of one cell at `x`, `y`.",
        },
        Member {
            name: "line",
            luau_type: "(x1: number, y1: number, x2: number, y2: number, color: Color, style: Style?) -> ()",
            description: "Draws a line one cell thick from `x1`, `y1` to `x2`, `y2`, including both ends.",
        },
        Member {
            name: "rect",
            luau_type: "(x: number, y: number, w: number, h: number, color: Color, style: Style?) -> ()",
            description: "Draws a filled rectangle, `w` cells wide and `h` high, whose top left cell is at `x`, `y`.",
        },
        Member {
            name: "circle",
            luau_type: "(x: number, y: number, radius: number, color: Color, style: Style?) -> ()",
            description: "Draws a filled disc of `radius` cells around `x`, `y`.",
        },
        Member {
            name: "text",
            luau_type: "(x: number, y: number, text: string, color: Color?, style: Style?) -> ()",
            description: "Writes text, in white by default, with its top left at `x`, `y`. The colour may be left out \
                before a style. `\\n` starts a line, and a character is 5 cells \
                wide and 8 high, and one that is not in Latin-1 shows as `?`.",
        },
        Member {
            name: "image",
            luau_type: "(x: number, y: number, file: string, style: Style?) -> ()",
            description: "Draws a PNG of this mod's, with its top left at `x`, `y`. With `flip = true` in its style \
                it is mirrored, and a `color` there is multiplied into it.",
        },
        Member {
            name: "bounds",
            luau_type: "() -> (number, number, number, number)",
            description: "Returns the `x`, `y`, `w` and `h` of the part of the world that can be seen. Use it to keep \
                a score in a corner, and to skip what is out of sight.",
        },
        Member {
            name: "measure",
            luau_type: "(text: string) -> (number, number)",
            description: "Returns the width and the height that a text has at a scale of 1, in cells.",
        },
    ],
};

/// What stands in for the player.
pub const IN_SCENES: Group = Group {
    title: "Standing in for the player",
    tables: &["world"],
    introduction: "These too are only in the `world` of scenes, tests and the console.",
    members: &[
        Member {
            name: "hold",
            luau_type: "(id: string, down: boolean) -> ()",
            description: "Presses a control's key if `down` is true, and lets it up if it is false. `world.held` sees \
                it so until the next call.",
        },
        Member {
            name: "point",
            luau_type: "(x: number?, y: number?) -> ()",
            description: "Puts the pointer over a cell, for `world.pointer` to find. With no cell, it takes the \
                pointer away.",
        },
        Member {
            name: "use_tool",
            luau_type: "(id: string, x: number, y: number, radius: number?, use: ToolUseDef?) -> ()",
            description: "Uses a mod's tool at a cell, as the player would: it runs `on_use`, and then `on_release`. \
                The brush's `radius` is in cells, and defaults to 0.5.",
        },
        Member {
            name: "press",
            luau_type: "(id: string, options: { [string]: any }?) -> string?",
            description: "Presses a mod's button, with these values for its options, which runs its `on_press`. If \
                that calls `world.open`, this returns the scene's id and opens nothing.",
        },
        Member {
            name: "click",
            luau_type: "(x: number, y: number) -> ()",
            description: "Clicks a cell, as the player would, which runs its `on_click` hooks.",
        },
        Member {
            name: "erase",
            luau_type: "(x: number, y: number, w: number?, h: number?) -> ()",
            description: "Erases a cell or a rectangle, as the player would, which runs `on_erase` hooks.",
        },
        Member {
            name: "generate",
            luau_type: "(id: string, options: { [string]: any }?) -> ()",
            description: "Runs a mod's generator, with these values for its options. It fills the world as it is, \
                which is usually one that `world.new` has just made.",
        },
        Member {
            name: "said",
            luau_type: "() -> { string }",
            description: "Returns a list of the messages that `world.say` has shown since this was last called, oldest \
                first. At most 64 are kept.",
        },
        Member {
            name: "drawn",
            luau_type: "(view: string?) -> { Figure }",
            description: "Runs every `silt.on_draw`, and a view's if one is named, and returns what they draw within \
                the world. A figure has a `shape` such as `\"line\"`, `x`, `y`, `color` and `glow`, and by its shape \
                `x2` and `y2`, `w` and `h`, `radius`, `text` or `file`, and `scale`. Each line of a text is a \
                figure.",
        },
        Member {
            name: "describe",
            luau_type: "(x: number, y: number) -> string?",
            description: "Returns the text that the player would see with the pointer over a cell, from its `describe` \
                hooks, or nil if they give none.",
        },
        Member {
            name: "followed",
            luau_type: "() -> (number?, number?)",
            description: "Returns the x and y of the point that `world.follow` has the camera follow, or nil if there \
                is none.",
        },
    ],
};
