-- Returns the lines just before one field of a log, or its last lines; nothing if it lacks that field.
local history, log = unpack(KEYS)
local lines, before = tonumber(ARGV[1]), ARGV[2]

local stop = redis.call('LLEN', log)
if before then stop = redis.call('LPOS', log, before, 'RANK', -1) end
if not stop then return nil end
if stop == 0 then return {} end
return redis.call('HMGET', history, unpack(redis.call('LRANGE', log, math.max(0, stop - lines), stop - 1)))
