-- Dims when the life that it stands for is lost.

global gShow

property spriteNum, pLife

on getPropertyDescriptionList me
  return [#pLife: [#comment: "Which life", #format: #integer, #default: 1]]
end

on prepareFrame me
  isLost = (gShow.pLives < pLife)
  sprite(spriteNum).blend = 100 - 80 * isLost
end
