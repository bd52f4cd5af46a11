note("script ran");
