-- The last frame of the title, which goes round until a show begins.

on exitFrame me
  go loop
end
