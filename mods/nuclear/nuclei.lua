--!strict
-- What each material does to a neutron. The figures are made for a core some tens of cells wide, and keep only the
-- order of the real ones. Another mod adds a material to `nuclei.by_id`.
local nuclei = {}

-- How often in a cell's width a neutron is scattered, is captured, and splits a nucleus.
export type Rates = { scatter: number, capture: number, fission: number, total: number }
-- `slows` is the chance that a scattering makes a fast neutron slow. `heat` is that of a fission, in °C. `spent` is what
-- a fission leaves, and `bred` what a capture does, each with its chance.
export type Nucleus = {
    fast: Rates, slow: Rates, slows: number, heat: number,
    spent: { into: string, chance: number }?, bred: { into: string, chance: number }?,
}

local function rates(scatter: number, capture: number, fission: number?): Rates
    return { scatter = scatter, capture = capture, fission = fission or 0, total = scatter + capture + (fission or 0) }
end

local function inert(scatter: number, slows: number, fast_capture: number, slow_capture: number): Nucleus
    return { fast = rates(scatter, fast_capture), slow = rates(scatter, slow_capture), slows = slows, heat = 0 }
end

local BY_KIND = { solid = inert(0.08, 0.05, 0.01, 0.05), powder = inert(0.06, 0.05, 0.01, 0.04), liquid = inert(0.15, 0.3, 0.002, 0.04) }
local ABSORBER = inert(0.05, 0, 0.35, 3)

nuclei.by_id = {
    ["nuclear:fuel_rod"] = {
        fast = rates(0.05, 0.006, 0.008), slow = rates(0.05, 0.04, 0.4), slows = 0, heat = 70,
        spent = { into = "nuclear:spent_fuel", chance = 0.00002 },
    },
    ["nuclear:plutonium"] = { fast = rates(0.05, 0.005, 0.045), slow = rates(0.05, 0.1, 0.4), slows = 0, heat = 150 },
    ["chemistry:uranium"] = {
        fast = rates(0.06, 0.012, 0.003), slow = rates(0.06, 0.04, 0.05), slows = 0, heat = 70,
        bred = { into = "nuclear:plutonium", chance = 0.02 },
    },
    ["base:water"] = inert(0.45, 0.6, 0, 0.012),
    ["base:ice"] = inert(0.42, 0.6, 0, 0.012),
    ["nuclear:heavy_water"] = inert(0.4, 0.5, 0, 0.0005),
    ["nuclear:graphite"] = inert(0.45, 0.4, 0, 0.002),
    ["nuclear:beryllium"] = inert(0.9, 0.02, 0, 0.002),
    ["nuclear:cladding"] = inert(0.02, 0, 0, 0.002),
    ["nuclear:lead"] = inert(0.3, 0, 0.15, 0.3),
    ["earth:concrete"] = inert(0.25, 0.3, 0.04, 0.15),
    ["nuclear:borated_water"] = inert(0.45, 0.6, 0.02, 0.5),
    ["nuclear:control_rod"] = ABSORBER,
    ["nuclear:boron"] = ABSORBER,
    ["nuclear:geiger_counter"] = ABSORBER,
    ["base:wall"] = inert(0, 0, 100, 100),
    edge = inert(0, 0, 100, 100),
} :: { [string]: Nucleus }

-- Whatever has no figures of its own goes by its kind, and a neutron does not notice a gas.
silt.after_load(function()
    for kind, nucleus in BY_KIND do
        for _, id in silt.materials(`#{kind}`) do
            nuclei.by_id[id] = nuclei.by_id[id] or nucleus
        end
    end
end)

return nuclei
