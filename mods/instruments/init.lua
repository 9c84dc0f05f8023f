--!strict
require("screens")
require("surveying")

silt.on("thermometer", {
    name = "thermometer_is_read",
    describe = function(cell)
        return string.format("%.1f °C", cell.temp(0, 0))
    end,
})
