-- Returns, for each action that is named, the bytes of its two lines and its reversal.
local history = KEYS[1]

local sizes = {}
for index, action in ipairs(ARGV) do
  sizes[index] = 0
  for _, prefix in ipairs({ 'g', 't', 'u' }) do
    sizes[index] = sizes[index] + redis.call('HSTRLEN', history, prefix .. action)
  end
end
return sizes
