-- Stores a commit and returns nothing. Or it rejects the commit, changes nothing in the room, and returns
-- the room's head followed by each receipt that is already stored: {head, key, receipt, key, receipt, ...}.
local state, history, queue, gm_log, table_log, reversals, receipts, bestiary = unpack(KEYS)
local channel, format, message, own_subscriptions = ARGV[1], ARGV[2], ARGV[3], tonumber(ARGV[4])
local TURN_MS = 250 -- how long a process that has died can hold up the others
-- The positions of an Entry's fields, which arrives as an array.
local ACTION, GM_LINE, TABLE_LINE, REVERSAL, RECEIPT_KEY, RECEIPT, PUTS, BESTIARY = 1, 2, 3, 4, 5, 6, 7, 8
local CHUNK = 2000 -- Lua's stack limits how many arguments one call takes

local _, process, commit = unpack(cmsgpack.unpack(message))
local parent, receipt_keys, entries = unpack(commit)

local function call_in_chunks(command, key, arguments)
  for first = 1, #arguments, CHUNK do
    redis.call(command, key, unpack(arguments, first, math.min(first + CHUNK - 1, #arguments)))
  end
end

-- Writes that part of every entry to a hash, after the fields and values that `written` begins with.
local function write_puts(hash, part, written)
  local puts, erased = {}, {}
  for _, entry in ipairs(entries) do
    for id, body in pairs(entry[part]) do puts[id] = body end
  end
  for id, body in pairs(puts) do
    if body == '' then
      erased[#erased + 1] = id
    else
      written[#written + 1] = id
      written[#written + 1] = body
    end
  end
  call_in_chunks('HSET', hash, written)
  call_in_chunks('HDEL', hash, erased)
end

-- A process that loses a race joins a queue, and the others wait for it. Without that, the
-- last winner is always first with the next commit, and can starve the rest.
local head = redis.call('HGET', state, '#head') or ''
local first_in_queue = redis.call('LINDEX', queue, 0)
if head ~= parent or (#entries > 0 and first_in_queue and first_in_queue ~= process) then
  if head ~= '' and not redis.call('LPOS', queue, process) and redis.pcall('RPUSH', queue, process) == 1 then
    redis.call('PEXPIRE', queue, TURN_MS)
  end
  return { head }
end

-- A command that already has a receipt was stored before, and must not count again.
local rejection = { head }
for _, key in ipairs(receipt_keys) do
  local receipt = redis.call('HGET', history, 'r' .. key)
  if receipt then
    rejection[#rejection + 1] = key
    rejection[#rejection + 1] = receipt
  end
end

if #rejection == 1 and #entries > 0 then
  -- When Redis is out of memory, it refuses a script only at its first write. HSET is a write that it
  -- refuses, and HDEL is not, so with the head's HSET first a full Redis stores none of the commit.
  write_puts(state, PUTS, { '#head', entries[#entries][ACTION], '#format', format })
  write_puts(bestiary, BESTIARY, {})

  -- All history is in one hash. Each part also has a list of its fields, oldest first, and a count of its bytes.
  local records = {}
  local function append_history(list, prefix, key_part, value_part)
    local fields, bytes = {}, 0
    for _, entry in ipairs(entries) do
      if entry[value_part] ~= '' then
        fields[#fields + 1] = prefix .. entry[key_part]
        records[#records + 1] = fields[#fields]
        records[#records + 1] = entry[value_part]
        bytes = bytes + #entry[key_part] + #entry[value_part]
      end
    end
    call_in_chunks('RPUSH', list, fields)
    if bytes > 0 then redis.call('HINCRBY', history, '#' .. prefix, bytes) end
  end
  append_history(gm_log, 'g', ACTION, GM_LINE)
  append_history(table_log, 't', ACTION, TABLE_LINE)
  append_history(reversals, 'u', ACTION, REVERSAL)
  append_history(receipts, 'r', RECEIPT_KEY, RECEIPT)
  call_in_chunks('HSET', history, records)
  -- Publish only if another process is subscribed: most rooms are on one process, which already has the
  -- commit. Some hosted plans refuse PUBSUB, and then we always publish. A role may also forbid the
  -- channel, which must not fail a commit that is already written.
  local listeners = redis.pcall('PUBSUB', 'NUMSUB', channel)[2] or math.huge
  if parent ~= '' and listeners > own_subscriptions then redis.pcall('PUBLISH', channel, message) end
end

-- This process has had its turn, so it leaves the queue and the next one's time starts.
if first_in_queue and redis.call('LREM', queue, 1, process) == 1 then redis.call('PEXPIRE', queue, TURN_MS) end
return #rejection > 1 and rejection or nil
