-- Sprite properties: 100 sprites are moved and blinked, n times.
local channels = {}

function sprite(i)
  return channels[i]
end

function bench(n)
  for i = 1, 100 do
    channels[i] = { visible = 1 }
    sprite(i).locH = i
    sprite(i).locV = 2 * i
  end
  local acc = 0
  for r = 1, n do
    for i = 1, 100 do
      sprite(i).locH = (sprite(i).locH + i) % 640
      sprite(i).locV = (sprite(i).locV + r) % 480
      sprite(i).visible = r % 2
      acc = (acc + sprite(i).locH + sprite(i).locV + sprite(i).visible) % 1000003
    end
  end
  return acc
end

print(bench(math.tointeger(tonumber(arg[1]))))
