on startMovie
  put the milliseconds > 0 and the ticks > 0
  put abs(the ticks - the milliseconds * 0.06) <= 0.5
  put _system.milliseconds - the milliseconds
  put the systemDate
  put the systemDate + 59
  put date(2001, 3, 1) - the systemDate
  put the long time && "|" && the short time && "|" && the abbr time
  put the long date && "|" && the abbr date && "|" && the short date
  put _system.date() && _system.time()
  put date() && time()
end
