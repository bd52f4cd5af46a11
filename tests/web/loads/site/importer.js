window.loadModule = (name) => import(name);
