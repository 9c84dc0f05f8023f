--!strict
-- A person is one unseen cell, at their feet, whose state says how they move and fare. So they are saved, copied and
-- erased as any cell is, and the deck of a boat carries them. The rest of them is only drawn, and felt for.
require("explorer")
require("villagers")
require("looks")
