-- Returns the lines just before one field of a log, or its last lines; nothing if it lacks that field.
local history, log = unpack(KEYS)
local lines, bytes_left, before = tonumber(ARGV[1]), tonumber(ARGV[2]), ARGV[3]

local stop = redis.call('LLEN', log)
if before then stop = redis.call('LPOS', log, before, 'RANK', -1) end
if not stop then return nil end
if stop == 0 then return {} end

local fields = redis.call('LRANGE', log, math.max(0, stop - lines), stop - 1)
local first = #fields + 1
while first > 1 and bytes_left > 0 do
  first = first - 1
  bytes_left = bytes_left - redis.call('HSTRLEN', history, fields[first])
end
return redis.call('HMGET', history, unpack(fields, first))
