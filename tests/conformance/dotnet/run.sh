#!/bin/sh
# Compiles the probe, and runs it on Mono.
set -eu
mkdir -p bin
mcs -debug -out:bin/Probe.exe Probe.cs ../../../agents/dotnet/Framestep/*.cs
exec mono --debug bin/Probe.exe
