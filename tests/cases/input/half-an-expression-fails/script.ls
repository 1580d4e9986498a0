on startMovie
end
