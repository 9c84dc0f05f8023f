--!strict
local AIR = { "empty", "#gas" }
local MOST_FORKS = 3

-- Zigzags down from (x, y). A main stroke strikes what stops it; a fork peters out.
local function strike(x: number, y: number, length: number, forks: number)
    local drift = 0
    for _ = 1, length do
        if math.random() < 0.25 then
            drift = math.random(-1, 1)
        end
        x += if world.is(x + drift, y, AIR) then drift else 0
        if world.is(x, y, "empty") then
            world.set(x, y, "bolt")
        end
        if not world.is(x, y + 1, AIR) then
            world.charge(x, y + 1)
            world.set_temp(x, y + 1, 1500)
            world.ignite(x, y + 1)
            return
        end
        y += 1
        if forks > 0 and math.random() < 0.03 then
            forks -= 1
            strike(x, y, math.random(10, 40), 0)
        end
    end
end

silt.material("lightning", {
    kind = "solid",
    roams = true,
    description = "Strikes whatever is below: it lights, charges or fuses it.",
    color = "#e8e4ff",
    glow = 1,
    icon = "art/lightning.png",
    on_create = function(cell)
        -- A wide brush should make a few bolts, not one for every cell.
        local is_alone = not cell.touching("lightning")
        cell.set(0, 0, "empty")
        if is_alone or math.random() < 0.01 then
            local _, height = world.size()
            strike(cell.x, cell.y, height, MOST_FORKS)
        end
    end,
})
