-- Replaces a room's entities, lines and reversals with those of a newer format, and returns 1. Or it finds
-- that the head has moved, changes nothing, and returns 0.
local state, history, reversals, receipts = unpack(KEYS)
local parent = ARGV[1]
-- The first two are flat lists of fields and values. The last lists the reversals' fields, oldest first.
local state_fields, history_fields, reversal_fields = unpack(cmsgpack.unpack(ARGV[2]))
local CHUNK = 2000 -- Lua's stack limits how many arguments one call takes

local function call_in_chunks(command, key, arguments)
  for first = 1, #arguments, CHUNK do
    redis.call(command, key, unpack(arguments, first, math.min(first + CHUNK - 1, #arguments)))
  end
end

if redis.call('HGET', state, '#head') ~= parent then return 0 end
-- When Redis is out of memory, it refuses a script only at its first write, and only if that write can add
-- data. So HSET comes first, and a full Redis changes nothing.
call_in_chunks('HSET', state, state_fields)
call_in_chunks('HDEL', history, redis.call('LRANGE', reversals, 0, -1))
redis.call('DEL', reversals)
call_in_chunks('HSET', history, history_fields)
call_in_chunks('RPUSH', reversals, reversal_fields)

-- Format 1 didn't count bytes. The other parts' counts are among the fields, but only here are the receipts known.
local receipt_bytes = 0
for _, field in ipairs(redis.call('LRANGE', receipts, 0, -1)) do
  receipt_bytes = receipt_bytes + #field - 1 + redis.call('HSTRLEN', history, field)
end
redis.call('HSET', history, '#r', receipt_bytes)
return 1
