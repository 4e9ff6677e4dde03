-- Returns {state, GM's lines, table's lines}, all from one moment.
local state, history, gm_log, table_log = unpack(KEYS)
local lines = tonumber(ARGV[1])

local function tail(log)
  local fields = redis.call('LRANGE', log, -lines, -1)
  return #fields > 0 and redis.call('HMGET', history, unpack(fields)) or {}
end

return { redis.call('HGETALL', state), tail(gm_log), tail(table_log) }
