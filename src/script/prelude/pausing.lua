--!strict
-- The functions of `world` that are written in Lua, since a job cannot be paused inside a native.

local _, helpers: { [string]: any } = ...

-- Makes `world.step`. The loop is here, and not in the native, so that a job can be paused between two ticks.
function helpers.make_step(count_ticks: (ticks: any) -> number, tick: () -> ()): (ticks: any) -> ()
    return function(ticks: any)
        for _ = 1, count_ticks(ticks) do
            tick()
        end
    end
end

-- Makes `world.generate`. `find` gives a generator's function and its options. The call is here, and not in a native,
-- so that it can be paused.
function helpers.make_generate(find: (...any) -> { any }): (...any) -> ()
    return function(...: any)
        local call = find(...)
        call[1](call[2])
    end
end
