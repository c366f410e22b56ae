-- Saves RAM after every frame of the movie, and leaves. An error would leave FCEUX running.
local ok, cause = pcall(function()
  local file = assert(io.open(os.getenv("DASH_RAM_FILE"), "wb"))
  emu.speedmode("maximum")
  assert(movie.active(), "FCEUX is not playing the movie")
  assert(movie.framecount() == 0, "the movie began before this script")
  while movie.framecount() < movie.length() do
    emu.frameadvance()
    file:write(memory.readbyterange(0, 0x800))
  end
  file:close()
end)
if not ok then
  io.stderr:write(tostring(cause), "\n")
end
os.exit(ok and 0 or 1)
