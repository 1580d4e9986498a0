-- Starts a show when clicked, and lights up under the mouse.

property spriteNum, pLitMember, pPlainMember

on getPropertyDescriptionList me
  return [#pLitMember: [#comment: "Rollover picture", #format: #string, #default: ""]]
end

on beginSprite me
  pointingFinger = 280
  pPlainMember = sprite(spriteNum).member
  sprite(spriteNum).cursor = pointingFinger
end

on endSprite me
  sprite(spriteNum).cursor = 0
end

on mouseEnter me
  sprite(spriteNum).member = member(pLitMember)
  playEffect "tick", #throw
end

on mouseLeave me
  sprite(spriteNum).member = pPlainMember
end

on mouseUp me
  raiseCurtain
end
