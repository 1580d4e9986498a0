-- The field in which the player signs. A record goes under that name.

global gShow, gBest

property spriteNum, pLongest, pIsRecord

on getPropertyDescriptionList me
  return [#pLongest: [#comment: "Most letters", #format: #integer, #default: 12]]
end

on beginSprite me
  pIsRecord = (gShow.pScore > gBest.score)
  if pIsRecord then gBest.score = gShow.pScore
  -- Typing replaces the name that is there.
  the keyboardFocusSprite = spriteNum
  the selStart = 0
  the selEnd = sprite(spriteNum).member.text.length
end

on keyDown me
  if the key = RETURN then
    raiseCurtain
    return
  end if
  isFull = (sprite(spriteNum).member.text.length >= pLongest)
  isLetter = (charToNum(the key) >= charToNum(SPACE))
  if not (isFull and isLetter and the selStart = the selEnd) then pass
end

on prepareFrame me
  if pIsRecord then gBest.name = sprite(spriteNum).member.text
  member("best").text = "Best:" && gBest.score && "by" && gBest.name
end
