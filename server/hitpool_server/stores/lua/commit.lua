-- Stores a commit and returns nothing, or leaves the room alone and returns {head, key, receipt, ...}.
local state, history, queue, gm_log, table_log, reversals, receipts = unpack(KEYS)
local channel, message, own_subscriptions, format = ARGV[1], ARGV[2], tonumber(ARGV[3]), ARGV[4]
local LOG_LINES, REVERSALS, RECEIPTS = tonumber(ARGV[5]), tonumber(ARGV[6]), tonumber(ARGV[7])
local TURN_MS = 250 -- how long a process that has died can hold up the others
local ACTION, GM_LINE, TABLE_LINE, REVERSAL, RECEIPT_KEY, RECEIPT, UNDOES, PUTS = 1, 2, 3, 4, 5, 6, 7, 8
local CHUNK = 2000 -- Lua's stack limits how many arguments one call takes

local _, process, commit = unpack(cmsgpack.unpack(message))
local parent, receipt_keys, entries = unpack(commit)

local function call_in_chunks(command, key, arguments)
  local last
  for first = 1, #arguments, CHUNK do
    last = redis.call(command, key, unpack(arguments, first, math.min(first + CHUNK - 1, #arguments)))
  end
  return last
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

local known = { head }
for _, key in ipairs(receipt_keys) do
  local receipt = redis.call('HGET', history, 'r' .. key)
  if receipt then
    known[#known + 1] = key
    known[#known + 1] = receipt
  end
end

if #known == 1 and #entries > 0 then
  local puts = {}
  for _, entry in ipairs(entries) do
    for id, entity in pairs(entry[PUTS]) do puts[id] = entity end
  end
  local written, erased = { '#head', entries[#entries][ACTION], '#format', format }, {}
  for id, entity in pairs(puts) do
    if entity == '' then
      erased[#erased + 1] = id
    else
      written[#written + 1] = id
      written[#written + 1] = entity
    end
  end
  -- Out of memory, Redis refuses a script's first write and allows all later ones. So this comes first.
  call_in_chunks('HSET', state, written)
  call_in_chunks('HDEL', state, erased)

  -- Each kind of history is a list, oldest first, of fields of one hash.
  local records, spent = {}, {}
  local function shelve(list, limit, prefix, key_part, value_part)
    local fields = {}
    for _, entry in ipairs(entries) do
      if entry[value_part] ~= '' then
        fields[#fields + 1] = prefix .. entry[key_part]
        records[#records + 1] = fields[#fields]
        records[#records + 1] = entry[value_part]
      end
    end
    local excess = (call_in_chunks('RPUSH', list, fields) or 0) - limit
    for _, field in ipairs(excess > 0 and redis.call('LPOP', list, excess) or {}) do
      spent[#spent + 1] = field
    end
  end
  shelve(gm_log, LOG_LINES, 'g', ACTION, GM_LINE)
  shelve(table_log, LOG_LINES, 't', ACTION, TABLE_LINE)
  shelve(reversals, REVERSALS, 'u', ACTION, REVERSAL)
  shelve(receipts, RECEIPTS, 'r', RECEIPT_KEY, RECEIPT)
  for _, entry in ipairs(entries) do
    if entry[UNDOES] ~= '' then spent[#spent + 1] = 'u' .. entry[UNDOES] end
  end
  call_in_chunks('HSET', history, records)
  call_in_chunks('HDEL', history, spent)
  -- Most rooms are on one process, which has no need to hear itself. Some hosts refuse PUBSUB.
  local listeners = redis.pcall('PUBSUB', 'NUMSUB', channel)[2] or math.huge
  if parent ~= '' and listeners > own_subscriptions then redis.call('PUBLISH', channel, message) end
end

if first_in_queue and redis.call('LREM', queue, 1, process) == 1 then redis.call('PEXPIRE', queue, TURN_MS) end
return #known > 1 and known or nil
