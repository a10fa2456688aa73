// `node --require` this file, and Pulumi's SDK loads in under half the time. Its function serializer brings TypeScript
// and much of npm with it, and only dynamic providers use it, so here it is loaded when it is first called.
function loadOnFirstCall(file) {
  const forwarder = (_, name) => {
    return (...args) => {
      if (require.cache[file] === placeholder) delete require.cache[file];
      return require(file)[name](...args);
    };
  };
  const placeholder = { loaded: true, exports: new Proxy({}, { get: forwarder }) };
  require.cache[file] ??= placeholder;
}

loadOnFirstCall(require.resolve("@pulumi/pulumi/runtime/closure/serializeClosure"));
loadOnFirstCall(require.resolve("@pulumi/pulumi/runtime/closure/codePaths"));
