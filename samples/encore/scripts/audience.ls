-- An actor that throws things: faster, and more of them tomatoes, in each act.

global gShow

property pDone
property pStagehand  -- the sprite to aim at
property pProgramme  -- what is still to be thrown in this act
property pWait       -- frames until the next throw
property pRoseH      -- where the last rose was aimed

on new me, stagehand
  pDone = FALSE
  pStagehand = stagehand
  pProgramme = []
  pWait = 1
  pRoseH = 320
  return me
end

on stepFrame me
  pWait = pWait - 1
  if pWait > 0 or gShow.isOver() then return
  if pProgramme.count = 0 then
    me.beginAct()
  else
    me.throwNext()
  end if
end

on beginAct me
  gShow.beginAct()
  pProgramme = [#rose, #rose, #rose, #rose, #rose, #rose, #rose, #rose, #rose]
  -- An act always opens with two roses.
  repeat with i = 1 to 1 + 2 * gShow.pAct
    pProgramme.addAt(randomBetween(3, pProgramme.count), #tomato)
  end repeat
  if gShow.pAct > 1 then pProgramme.append(#goldenRose)
  pWait = 90
end

on throwNext me
  kind = pProgramme[1]
  pProgramme.deleteAt(1)
  flightFrames = max(80, 140 - 10 * gShow.pAct)
  case kind of
    #rose: thrown = script("Rose").new(me.aimRose(), flightFrames)
    #goldenRose: thrown = script("Golden Rose").new(me.aimRose(), flightFrames)
    #tomato: thrown = script("Tomato").new(me.aimTomato(), flightFrames)
  end case
  addActor thrown
  playEffect "whoosh", #throw
  pWait = max(16, 180 / (gShow.pAct + 2))
  if pProgramme.count = 0 then pWait = flightFrames + 20
end

-- Each rose lands within a run of the one before, so all can be caught.
on aimRose me
  aim = pRoseH
  area = playingArea()
  pRoseH = randomBetween(max(area.left, aim - 170), min(area.right, aim + 170))
  return aim
end

on aimTomato me
  if random(2) = 1 then return pStagehand.locH
  area = playingArea()
  return randomBetween(area.left, area.right)
end

on dispose me
  pStagehand = VOID
end
