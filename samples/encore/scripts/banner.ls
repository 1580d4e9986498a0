-- Shows an announcement for a while, then fades.

property spriteNum, pFrames, pFramesLeft

on getPropertyDescriptionList me
  return [#pFrames: [#comment: "Frames to stay", #format: #integer, #default: 120]]
end

on beginSprite me
  pFramesLeft = 0
end

on announce me, announcement
  sprite(spriteNum).member.text = announcement
  pFramesLeft = pFrames
end

on prepareFrame me
  pFramesLeft = max(0, pFramesLeft - 1)
  sprite(spriteNum).blend = min(100, 5 * pFramesLeft)
end
