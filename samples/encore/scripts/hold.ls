-- Keeps the playhead on this frame.

on exitFrame me
  go the frame
end
