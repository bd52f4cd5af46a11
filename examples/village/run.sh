#!/bin/sh
# Compiles the game and its mod, and runs them on Mono.
set -eu
cd "$(dirname "$0")"
mkdir -p bin
mcs -debug -optimize -out:bin/Village.exe game/*.cs
mcs -debug -optimize -target:library -reference:bin/Village.exe -out:bin/Spectator.Mod.dll mod/*.cs ../../agents/dotnet/Framestep/*.cs
exec mono --debug bin/Village.exe
