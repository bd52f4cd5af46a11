local counter, counted = {}, 0

function counter.count()
  counted = counted + 2
end

return counter
