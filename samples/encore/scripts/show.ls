-- The rules, and the state of one performance.

property pScore, pLives, pRoses, pStreak, pBestStreak, pAct

on new me
  pScore = 0
  pLives = me.mostLives()
  pRoses = 0
  pStreak = 0
  pBestStreak = 0
  pAct = 0
  return me
end

on mostLives me
  return 3
end

-- Every fourth rose in a row raises the worth of those that follow.
on multiplier me
  return min(5, 1 + pStreak / 4)
end

-- Returns the points that the rose was worth.
on catchRose me
  points = 10 * me.multiplier()
  pScore = pScore + points
  pRoses = pRoses + 1
  pStreak = pStreak + 1
  pBestStreak = max(pBestStreak, pStreak)
  return points
end

on catchGoldenRose me
  pScore = pScore + 100
  pLives = min(pLives + 1, me.mostLives())
end

on dropRose me
  pStreak = 0
end

on takeHit me
  pStreak = 0
  pLives = max(0, pLives - 1)
end

on beginAct me
  pAct = pAct + 1
  titles = ["A warm welcome", "The critics arrive", "Trouble in the stalls"]
  titles.append("The greengrocer's outing")
  titles.append("The show must go on")
  playEffect "fanfare", #fanfare
  sendAllSprites(#announce, "Act" && pAct & RETURN & titles[min(pAct, titles.count)])
end

on isOver me
  return pLives = 0
end

-- What the counters along the top of the stage show.
on reading me, counter
  case counter of
    #score: return pScore
    #multiplier: return me.multiplier()
  end case
end
