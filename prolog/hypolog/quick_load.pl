:- module(hypolog_quick_load, []).

/** <module> Compiled modules, kept between processes

Compiling takes most of a worker's start, so each module of this folder, and each
plain library that they use, is compiled once for each build of SWI-Prolog. The
environment variable HYPOLOG_COMPILED names the folder for them.

An entry is a line with two hashes, then the module in quick-load format. The first
hash is of the source's time and size, and the second of the rest of the entry, so a
stale or damaged one is never loaded. It is renamed into place when it is whole.

A background may change how Prolog reads and compiles. Entries are written only
while nothing has.
*/

:- dynamic cache/3.                     % Folder, OurFolder, Compiler
:- dynamic room/1.                      % Boolean
:- multifile user:prolog_load_file/2.
:- initialization(ignore(start)).

start :-
    quietly(( getenv('HYPOLOG_COMPILED', Folder), exists_directory(Folder) )),
    module_property(hypolog_quick_load, file(Here)),
    file_directory_name(Here, Ours),
    compiler(Compiler),
    on_signal(xfsz, _, ignore),         % a write past `ulimit -f` then fails as any other does
    assertz(cache(Folder, Ours, Compiler)).

user:prolog_load_file(Module:Spec, Options) :-
    cache(Folder, Ours, Compiler),
    \+ memberchk(stream(_), Options),
    \+ memberchk('$qlf'(_), Options),
    source(Spec, Ours, Source),
    \+ source_file(Source),
    entry(Folder, Source, Entry, Stamp),
    (   quietly(open(Entry, read, In, [type(binary)])),
        call_cleanup(load_entry(In, Stamp, Module:Source, Options), close(In))
    ->  true
    ;   compiler(Compiler),
        has_room(Folder),
        compile_entry(Entry, Stamp, Module:Source, Options)
    ).

source(library(Name), _, Source) :-
    !,
    atom(Name),
    plain_library(Name),
    absolute_file_name(library(Name), Source, [extensions([pl]), access(read), file_errors(fail)]).
source(Spec, Ours, Source) :-
    atom(Spec),
    absolute_file_name(Spec, Source, [extensions([pl]), access(read), file_errors(fail)]),
    (   file_directory_name(Source, Ours)
    ->  true
    ;   file_base_name(Source, File),   % the autoloader gives a library by its path
        file_name_extension(Name, _, File),
        source(library(Name), Ours, Source)
    ).

plain_library(Name) :-
    memberchk(Name, [ aggregate, apply, assoc, error, gensym, lists, occurs, option, ordsets, pairs,
                      solution_sequences, terms ]).

entry(Folder, Source, Entry, Stamp) :-
    current_prolog_flag(version, Version),
    current_prolog_flag(compiled_at, Build),
    current_prolog_flag(arch, Architecture),
    variant_sha1([Source, Version, Build, Architecture], Key),
    atomic_list_concat([Folder, /, Key, '.module'], Entry),
    time_file(Source, Time),
    size_file(Source, Size),
    variant_sha1(Time-Size, Stamp).

%   All that a background could change, and that bears on compiled code.
compiler(compiler(Operators, Expansions, Flags)) :-
    findall(op(Priority, Type, Name), current_op(Priority, Type, user:Name), Unsorted),
    sort(Unsorted, Operators),
    findall(Clause, ( expansion(Head), ( Module = user ; Module = system ), nth_clause(Module:Head, _, Clause) ),
            Expansions),
    findall(Flag-Value, ( compiler_flag(Flag), current_prolog_flag(user:Flag, Value) ), Flags).

expansion(term_expansion(_, _)).
expansion(term_expansion(_, _, _, _)).
expansion(goal_expansion(_, _)).
expansion(goal_expansion(_, _, _, _)).

compiler_flag(allow_dot_in_atom).
compiler_flag(allow_variable_name_as_functor).
compiler_flag(back_quotes).
compiler_flag(char_conversion).
compiler_flag(character_escapes).
compiler_flag(double_quotes).
compiler_flag(encoding).
compiler_flag(float_rounding).
compiler_flag(iso).
compiler_flag(occurs_check).
compiler_flag(optimise_unify).
compiler_flag(prefer_rationals).
compiler_flag(rational_syntax).
compiler_flag(var_prefix).

load_entry(In, Stamp, Source, Options) :-
    read_string(In, 81, Header),
    read_string(In, _, Code),
    header(Stamp, Code, Header),
    seek(In, 81, bof, _),
    load_files(Source, [stream(In), format(qlf)|Options]).

header(Stamp, Code, Header) :-
    variant_sha1(Code, Hash),
    atomics_to_string([Stamp, Hash, '\n'], Header).

%   A write that failed while compiling would leave a module half loaded, so the disk is tried first.
has_room(Folder) :-
    (   room(_)
    ->  true
    ;   atom_concat(Folder, '/trial', Name),
        with_draft(Name, Draft, save(Draft, '~*c', [250 000, 0'.]))
    ->  assertz(room(true))
    ;   assertz(room(false))
    ),
    room(true).

%   The option is how qcompile/2 names its output.
compile_entry(Entry, Stamp, Source, Options) :-
    statistics(errors, Errors),
    with_draft(Entry, Draft,
               ( load_files(Source, ['$qlf'(Draft)|Options]),
                 ignore(( statistics(errors, Errors), quietly(keep(Draft, Stamp, Entry)) ))
               )).

keep(Draft, Stamp, Entry) :-
    setup_call_cleanup(open(Draft, read, In, [type(binary)]), read_string(In, _, Code), close(In)),
    header(Stamp, Code, Header),
    save(Draft, '~s~s', [Header, Code]),
    rename_file(Draft, Entry).

with_draft(Name, Draft, Goal) :-
    current_prolog_flag(pid, Process),
    atomic_list_concat([Name, Process], '.', Draft),
    call_cleanup(once(Goal), ignore(quietly(delete_file(Draft)))).

save(File, Format, Arguments) :-
    quietly(setup_call_cleanup(open(File, write, Out, [type(binary)]),
                               ( format(Out, Format, Arguments), flush_output(Out) ),
                               ignore(quietly(close(Out, [force(true)]))))).

quietly(Goal) :-
    catch(Goal, error(_, _), fail).
