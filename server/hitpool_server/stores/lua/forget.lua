-- Deletes records from one part of the history. They are nearly always its oldest, so its list is taken apart
-- from that end until all are found, and any others are put back.
local history, list = unpack(KEYS)
local prefix, keys = ARGV[1], cmsgpack.unpack(ARGV[2])

local deleted, left, bytes = {}, 0, 0
for _, key in ipairs(keys) do
  local size = redis.call('HSTRLEN', history, prefix .. key)
  -- A full Redis allows HDEL, and once a script has written, it allows the rest too.
  if redis.call('HDEL', history, prefix .. key) == 1 then
    deleted[prefix .. key], left, bytes = true, left + 1, bytes + #key + size
  end
end
if left == 0 then return nil end
redis.call('HINCRBY', history, '#' .. prefix, -bytes)

local kept = {}
while left > 0 do
  local field = redis.call('LPOP', list)
  if not field then break end
  if deleted[field] then left = left - 1 else kept[#kept + 1] = field end
end
for index = #kept, 1, -1 do redis.call('LPUSH', list, kept[index]) end
