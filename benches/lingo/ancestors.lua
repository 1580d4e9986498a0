-- Parent scripts: handlers and properties found through two ancestors.
-- An object is a table that holds its script's handlers, and looks in its ancestor for the rest.
function newBody(s)
  local body = { x = 0, speed = s }
  function body.advance(me)
    body.x = (body.x + body.speed) % 1000
  end
  return body
end

function newAnimal(a)
  local animal = setmetatable({ energy = 5 }, { __index = a })
  function animal.eat(me, food)
    animal.energy = (animal.energy + food) % 97
    return animal.energy
  end
  return animal
end

function newDog(a)
  local dog = setmetatable({}, { __index = a })
  function dog.live(me)
    me:advance()
    return me:eat(me.x) + me.speed
  end
  return dog
end

function bench(n)
  local pack = {}
  for i = 1, 100 do
    pack[i] = newDog(newAnimal(newBody(i)))
  end
  local acc = 0
  for r = 1, n do
    for i = 1, 100 do
      acc = (acc + pack[i]:live()) % 1000003
    end
  end
  return acc
end

print(bench(math.tointeger(tonumber(arg[1]))))
