-- Holds the playhead while the show goes on.

global gShow

property pStagehand, pLinger

on getPropertyDescriptionList me
  description = [:]
  description[#pStagehand] = [#comment: "Stagehand's sprite", #format: #integer, #default: 1]
  description[#pLinger] = [#comment: "Frames after the last hit", #format: #integer, #default: 60]
  return description
end

on beginSprite me
  addActor script("Audience").new(sprite(pStagehand))
end

on exitFrame me
  sweepActors
  if gShow.isOver() then pLinger = pLinger - 1
  if pLinger > 0 then go the frame
end

on endSprite me
  clearActors
  me.writeReview()
  playEffect "finale", #fanfare
end

on writeReview me
  verdicts = ["Don't give up the day job.", "A promising newcomer.", "A fine pair of hands!"]
  verdicts.append("The toast of the town!")
  rank = (gShow.pScore >= 200) + (gShow.pScore >= 1000) + (gShow.pScore >= 2500)
  member("verdict").text = QUOTE & verdicts[1 + rank] & QUOTE
  member("final score").text = gShow.pScore && "points"
  member("tally").text = "Roses:" && gShow.pRoses & "     Longest streak:" && gShow.pBestStreak
end
