-- A new world of the window's, full of one material, which is heated and charged in the middle.
-- `material` is set ahead of this.
world.new { collapse = true, pressure = true, open_top = true }
local width, height = world.size()
world.fill(0, 0, width, height, material)
world.set_temp(width // 2, height // 2, 900)
world.charge(width // 2, height // 2)
