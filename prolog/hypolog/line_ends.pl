:- module(hypolog_line_ends, []).
:- autoload(library(memfile), [new_memory_file/1, open_memory_file/4]).

/** <module> Source files whose lines end in a bare carriage return

SWI-Prolog ends a comment only at a newline, so it loads such a file as empty, or in
part, and says nothing. With this module it reads the file as it does any other. That
holds for the whole process, so only hypolog's own processes load it.
*/

:- multifile prolog:open_source_hook/3.

prolog:open_source_hook(Path, In, _) :-
    \+ is_installed(Path),
    setup_call_cleanup(open(Path, read, Raw, [type(binary)]), read_string(Raw, _, Bytes), close(Raw)),
    has_bare_return(Bytes),
    atomic_list_concat(Lines, '\r\n', Bytes),
    atomic_list_concat(Lines, '\n', Mixed),
    atomic_list_concat(Parts, '\r', Mixed),
    new_memory_file(Copy),
    setup_call_cleanup(open_memory_file(Copy, write, Out, [encoding(octet)]),
                       ( atomic_list_concat(Parts, '\n', Clean), write(Out, Clean) ),
                       close(Out)),
    open_memory_file(Copy, read, In, [encoding(utf8), free_on_close(true)]),
    ( peek_code(In, 0xFEFF) -> get_code(In, _) ; true ),
    set_stream(In, file_name(Path)).

is_installed(Path) :-
    (   current_prolog_flag(home, Folder)
    ;   module_property(hypolog_line_ends, file(Here)),
        file_directory_name(Here, Folder)
    ),
    sub_atom(Path, 0, _, _, Folder).

has_bare_return(Bytes) :-
    sub_string(Bytes, Before, _, _, "\r"),
    \+ sub_string(Bytes, Before, 2, _, "\r\n"),
    !.
