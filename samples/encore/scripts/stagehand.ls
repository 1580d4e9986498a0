-- Runs after the mouse, or with the arrow keys: whichever was used last.

global gShow

property spriteNum, pSpeed
property pGoalH, pMouseH
property pStride  -- frames spent running
property pDazed   -- frames until another tomato can hurt

on getPropertyDescriptionList me
  return [#pSpeed: [#comment: "Pixels a frame", #format: #integer, #default: 8]]
end

on beginSprite me
  pGoalH = sprite(spriteNum).locH
  pMouseH = the mouseH
  pStride = 0
  pDazed = 0
end

on prepareFrame me
  if gShow.isOver() then
    sprite(spriteNum).blend = 100
    return
  end if
  me.steer()
  distance = clamp(pGoalH - sprite(spriteNum).locH, -pSpeed, pSpeed)
  sprite(spriteNum).locH = sprite(spriteNum).locH + distance
  pDazed = max(0, pDazed - 1)
  me.pose(distance)
end

on steer me
  leftArrow = 123
  rightArrow = 124
  direction = keyPressed(rightArrow) - keyPressed(leftArrow)
  if direction <> 0 then
    pGoalH = sprite(spriteNum).locH + direction * pSpeed
  else if the mouseH <> pMouseH then
    pGoalH = the mouseH
  end if
  pMouseH = the mouseH
  area = playingArea()
  pGoalH = clamp(pGoalH, area.left, area.right)
end

on pose me, distance
  look = "hand stand"
  if distance <> 0 then
    pStride = pStride + 1
    look = "hand run" && (1 + (pStride / 5) mod 2)
    sprite(spriteNum).flipH = (distance < 0)
  end if
  if pDazed > 0 then look = "hand hit"
  sprite(spriteNum).member = member(look)
  sprite(spriteNum).blend = 100 - 50 * ((pDazed / 5) mod 2)
end

-- Whether something at a place is within reach of the basket or the head.
on touches me, place, reach
  if gShow.isOver() then return FALSE
  h = sprite(spriteNum).locH
  rim = sprite(spriteNum).top
  return place.inside(rect(h - reach, rim - 12, h + reach, rim + 56))
end

on takeHit me
  if pDazed > 0 then return
  pDazed = 70
  sprite(spriteNum).member = member("hand hit")
  gShow.takeHit()
  playEffect "ouch", #fanfare
end
