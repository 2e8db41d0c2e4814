(import module: (_) @source alias: (module (module_id) @name .)) @define.import
(import "qualified" module: (module (module_id) @name .) @source !alias) @define.import
((import module: (_) @source) @define.wildcard (#not-match? @define.wildcard "\\bqualified\\b"))

([(data_type name: (_) @name @define.constant) (newtype name: (_) @name @define.constant) (type_synonym name: (_) @name @define.constant)
  (class name: (_) @name @define.constant)]
  (#set! kind "type") (#set! space "named_type"))
[(data_constructor constructor: (_ name: (constructor) @name)) (newtype_constructor name: (constructor) @name) (gadt_constructor name: (constructor) @name)] @define.constant
(field name: (field_name (variable) @name) @define.field)
((signature name: (variable) @name) @define.constant (#set! declaration) (#set! kind "function"))
(instance_declarations [(function) (bind)] @define.nothing @scope.function)
[(function name: (variable) @name) (bind name: (variable) @name)] @define.function
[(lambda) (alternative) (let_in) (do) (list_comprehension)] @scope.block
(patterns (_) @name @define.parameter)
[(bind pattern: (_) @name) (generator pattern: (_) @name)] @define.variable
(alternative pattern: (_) @name @define.variable)
