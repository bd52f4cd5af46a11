module example.com/framestep/expose

go 1.18
