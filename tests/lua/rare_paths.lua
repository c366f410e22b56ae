-- Lines that `framepump profile` shows no play to reach. tests/cartridge/rare_paths.rs has those that need
-- another build.

local SPARE_RAM = 0x0700

test("a wait's count of seconds stops at 255", function(nes)
  nes:play("10 2:start 40")
  nes.ram.waited_seconds = 254
  nes:run(130)
  assert(nes.ram.waited_seconds == 255)
end)

test("a stray brk comes straight back", function(nes)
  local BRK, RTS = 0x00, 0x60
  nes:run(10)
  nes:write(SPARE_RAM, { BRK, 0, RTS })
  assert(nes:call(SPARE_RAM).cycles == 7 + 6 + 6)
end)

test("the Piston makes left for a player at the screen's left edge", function(nes)
  nes:run(10)
  nes.ram.player_x, nes.ram.boss_x, nes.ram.boss_wounds, nes.ram.boss_facing = 0, 128, 0, 0
  nes:call("piston_hunt")
  assert(nes.ram.boss_facing == 0x80)
end)

test("the Storm aims level at a player who is above it", function(nes)
  nes:run(10)
  nes.ram.boss_x, nes.ram.boss_y, nes.ram.boss_timer, nes.ram.player_x = 40, 80, 1, 200
  local start = nes:snapshot()
  local function speed_and_fall(player_y)
    nes:restore(start)
    nes.ram.player_y = player_y
    nes:call("storm_aim")
    local slots = nes:symbol("MAX_SHOTS")
    local speed = math.max(table.unpack(nes:read("shot_speed", slots)))
    return speed .. " " .. math.max(table.unpack(nes:read("shot_fall", slots)))
  end
  assert(speed_and_fall(50) == "3 0" and speed_and_fall(210) == "2 1")
end)

test("a choice of words may cross a page", function(nes)
  local operands, choice, words = SPARE_RAM + 16, SPARE_RAM + 8, SPARE_RAM - 2
  nes:run(10)
  nes:write(words, { ("ABCDEF"):byte(1, -1) })
  nes:write(operands + 1, { choice & 0xFF, choice >> 8, 2, words & 0xFF, words >> 8 })
  nes.ram[choice], nes.ram.text_index, nes.word.text_pointer = 2, 0, operands
  nes:call("field_pick", { x = 0 })
  assert(nes.ram.queue == nes.ram["glyph_tiles+" .. ("E"):byte() - (" "):byte()])
end)
