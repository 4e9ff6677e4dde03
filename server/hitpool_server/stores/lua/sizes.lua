-- Returns {keys, sizes} for a range of one part of the history.
local history, list = unpack(KEYS)

local keys, sizes = {}, {}
for index, field in ipairs(redis.call('LRANGE', list, ARGV[1], ARGV[2])) do
  keys[index] = string.sub(field, 2)
  sizes[index] = #keys[index] + redis.call('HSTRLEN', history, field)
end
return { keys, sizes }
