-- Requests for wrk. Its arguments are a kind, the first player's id, how many players, then extras.
-- A player's token is their id, and their play's id is theirs plus an offset.

local kind, first, players, extras
local sent = 0

local function as(player, method, path, body)
  return wrk.format(method, path, { Authorization = "Bearer " .. player }, body)
end

local function between(low, high)
  return math.floor(low + (high - low) * (math.random() + math.random()) / 2)
end

local kinds = {}

function kinds.anonymous()
  return wrk.format()
end

function kinds.read(player)
  return as(player, "GET", wrk.path)
end

function kinds.open(player)
  return as(player, "POST", "/api/v1/puzzles/" .. extras[1] .. "/play")
end

function kinds.complete(player)
  local body = string.format(
    '{"deeds":[{"id":"words-found","value":%d,"persist":true},{"id":"words-per-minute","value":%d},'
      .. '{"id":"words-to-starred","value":%d,"persist":true},'
      .. '{"id":"all-words-found","value":1,"persist":true},'
      .. '{"id":"frogs-found","value":%d,"persist":true},'
      .. '{"id":"points","value":%d},{"id":"time","value":%d}]}',
    between(1, 40), between(20, 900), between(1, 20), between(0, 12), between(10, 3000), between(30, 1800)
  )
  return as(player, "POST", "/api/v1/plays/" .. player + extras[1] .. "/complete", body)
end

-- Everyone makes a first move, then everyone a second, and so on, each with a word of their own.
function kinds.move(player, round)
  local word = extras[2 + (player + round) % (#extras - 1)]
  local body = string.format('{"index":%d,"move":{"word":"%s"}}', round, word)
  return as(player, "POST", "/api/v1/plays/" .. player + extras[1] .. "/moves", body)
end

function init(arguments)
  kind, first, players = kinds[arguments[1]], tonumber(arguments[2]), tonumber(arguments[3])
  extras = { unpack(arguments, 4) }
  -- wrk asks for one request that it never sends.
  sent = -1
end

function request()
  local number = math.max(sent, 0)
  sent = sent + 1
  return kind(first + number % players, math.floor(number / players))
end

function done(summary, latency)
  local errors = summary.errors
  io.write(string.format(
    "result %d %d %d %d %d %d\n", summary.requests, summary.duration,
    errors.connect + errors.read + errors.write + errors.status + errors.timeout,
    latency:percentile(50), latency:percentile(99), latency.max
  ))
end
