-- A handler that never returns to the frame cycle still sees a whole drag.
on startMovie
  repeat while not the mouseDown
  end repeat
  put the mouseLoc
  places = []
  repeat while the stillDown
    if not getPos(places, the mouseH) then append places, the mouseH
  end repeat
  put places
end
