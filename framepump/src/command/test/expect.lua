-- Checks that show what they got. `framepump init` copies the annotations and signatures for editors.

local error, ipairs, pairs, rawequal, select, tostring, type = error, ipairs, pairs, rawequal, select, tostring, type

local MOST_DIFFERENCES = 10

local MOST_ITEMS_SHOWN = 16

-- A copy with no metatable, so that a missing key is nil.
---@param source table
---@return table
local function plain(source)
  local copy = {}
  for key, value in pairs(source) do copy[key] = value end
  return copy
end

-- Those of all the tables: numbers in order, and then the rest by name.
---@param ... table
---@return any[]
local function sorted_keys(...)
  local keys, seen = {}, {}
  for _, fields in ipairs({ ... }) do
    for key in pairs(fields) do
      if not seen[key] then keys[#keys + 1], seen[key] = key, true end
    end
  end
  table.sort(keys, function(one, other)
    if type(one) ~= type(other) then return type(one) == "number" or type(other) ~= "number" and type(one) < type(other) end
    if type(one) == "number" then return one < other end
    return tostring(one) < tostring(other)
  end)
  return keys
end

---@param value any
---@param is_inside boolean? Whether it is an item of a table.
---@return string
local function show(value, is_inside)
  if type(value) == "string" then return (("%q"):format(value):gsub("\\\n", "\\n")) end
  if math.type(value) == "integer" and value > 9 and not is_inside then
    return (value > 0xFF and "%d ($%04X)" or "%d ($%02X)"):format(value, value)
  end
  if type(value) ~= "table" then return tostring(value) end
  if is_inside then return "{...}" end
  local fields, items = plain(value), {}
  for index, key in ipairs(sorted_keys(fields)) do
    if index > MOST_ITEMS_SHOWN then
      items[index] = "..."
      break
    end
    items[index] = (key == index and "" or tostring(key) .. " = ") .. show(fields[key], true)
  end
  return "{" .. table.concat(items, ", ") .. "}"
end

-- Adds a line to `lines` for each place at which two values differ.
---@param got any
---@param wanted any
---@param path string
---@param lines string[]
---@param seen table<table, table<table, boolean>> The pairs of tables that have been compared.
---@return string[] lines
local function differences(got, wanted, path, lines, seen)
  if type(got) ~= "table" or type(wanted) ~= "table" then
    if got ~= wanted then lines[#lines + 1] = ("%s: got %s, wanted %s"):format(path, show(got), show(wanted)) end
  elseif not (seen[got] and seen[got][wanted]) then
    seen[got] = seen[got] or {}
    seen[got][wanted] = true
    got, wanted = plain(got), plain(wanted)
    for _, key in ipairs(sorted_keys(got, wanted)) do
      local step = type(key) == "string" and "." .. key or ("[%s]"):format(key)
      differences(got[key], wanted[key], path .. step, lines, seen)
    end
  end
  return lines
end

---@param text string
---@return string[]
local function lines_of(text)
  local lines = {}
  for line in (text .. "\n"):gmatch("(.-)\n") do lines[#lines + 1] = line end
  return lines
end

---@param name string
---@param what any
local function check_arguments(name, got, wanted, what, ...)
  if got == nil and wanted == nil then error(name .. " was given nil for both values", 0) end
  -- Such a table shows the console as it is now, so to keep it is not to keep its values.
  if rawequal(got, wanted) and type(got) == "table" and (getmetatable(got) or {}).__pairs then
    error(name .. " was given one live table twice; copy its values first", 0)
  end
  if what ~= nil and type(what) ~= "string" or select("#", ...) > 0 then
    error(name .. " takes two values, and perhaps a string that says what they are", 0)
  end
end

---@param what string?
---@param message string
local function fail(what, message)
  error(what and what .. ": " .. message or message, 0)
end

---@param name string
---@param relation string
---@param holds fun(): boolean
local function compare(name, relation, holds, got, bound, what, ...)
  check_arguments(name, got, bound, what, ...)
  if type(got) ~= "number" or type(bound) ~= "number" then
    error(("%s compares numbers, and was given %s and %s"):format(name, show(got), show(bound)), 0)
  end
  if not holds() then fail(what, ("got %s, wanted %s %s"):format(show(got), relation, show(bound))) end
end

--- Fails unless two values are equal. Tables are compared by their contents.
---@param got any
---@param wanted any
---@param what string? It begins the message.
function expect_eq(got, wanted, what, ...)
  check_arguments("expect_eq", got, wanted, what, ...)
  local lines = differences(got, wanted, "", {}, {})
  if #lines == 0 then return end
  local message = ("got %s, wanted %s"):format(show(got), show(wanted))
  if type(got) == "string" and type(wanted) == "string" and (got .. wanted):find("\n") then
    got, wanted = lines_of(got), lines_of(wanted)
    message, lines = "the texts differ", differences(got, wanted, "line ", {}, {})
  end
  if type(got) == "table" and type(wanted) == "table" then
    message = message .. "\n" .. table.concat(lines, "\n", 1, math.min(#lines, MOST_DIFFERENCES))
    if #lines > MOST_DIFFERENCES then message = ("%s\nand %d more"):format(message, #lines - MOST_DIFFERENCES) end
  end
  fail(what, message)
end

--- Fails if two values are equal, or if one is nil, as a mistyped name is.
---@param got any
---@param unwanted any
---@param what string? It begins the message.
function expect_ne(got, unwanted, what, ...)
  check_arguments("expect_ne", got, unwanted, what, ...)
  if got == nil or unwanted == nil then error("expect_ne was given nil; to test for that, use assert", 0) end
  if #differences(got, unwanted, "", {}, {}) == 0 then fail(what, ("got %s, wanted anything else"):format(show(got))) end
end

--- Fails unless `got` is less than `bound`.
---@param got number
---@param bound number
---@param what string? It begins the message.
function expect_lt(got, bound, what, ...)
  compare("expect_lt", "less than", function() return got < bound end, got, bound, what, ...)
end

--- Fails unless `got` is at most `bound`.
---@param got number
---@param bound number
---@param what string? It begins the message.
function expect_le(got, bound, what, ...)
  compare("expect_le", "at most", function() return got <= bound end, got, bound, what, ...)
end

--- Fails unless `got` is more than `bound`.
---@param got number
---@param bound number
---@param what string? It begins the message.
function expect_gt(got, bound, what, ...)
  compare("expect_gt", "more than", function() return got > bound end, got, bound, what, ...)
end

--- Fails unless `got` is at least `bound`.
---@param got number
---@param bound number
---@param what string? It begins the message.
function expect_ge(got, bound, what, ...)
  compare("expect_ge", "at least", function() return got >= bound end, got, bound, what, ...)
end
