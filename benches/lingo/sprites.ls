-- Sprite properties: 100 sprites are moved and blinked, n times.
on bench n
  repeat with i = 1 to 100
    puppetSprite i, TRUE
    sprite(i).locH = i
    sprite(i).locV = 2 * i
  end repeat
  acc = 0
  repeat with r = 1 to n
    repeat with i = 1 to 100
      sprite(i).locH = (sprite(i).locH + i) mod 640
      sprite(i).locV = (sprite(i).locV + r) mod 480
      sprite(i).visible = r mod 2
      acc = (acc + sprite(i).locH + sprite(i).locV + sprite(i).visible) mod 1000003
    end repeat
  end repeat
  return acc
end
