on activateApplication
  put "in front"
end

on deactivateApplication
  put "behind"
end
