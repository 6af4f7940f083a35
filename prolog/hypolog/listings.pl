:- module(hypolog_listings,
          [ load_program/3,             % +Source, +Module, -Remarks
            written_clauses/2,          % +Module:Head, -Entries
            written_clause/2,           % +Clause, -Entry
            defined_by/2                % +Term, ?Indicator
          ]).
:- use_module(library(lists), [append/3, member/2, selectchk/3]).
:- autoload(library(readutil), [read_file_to_string/3]).
:- use_module(loader).

/** <module> A program's clauses as their author wrote them

An _entry_ is entry(Clause, Term, Names, Place): the reference of a clause, the
term that was read for it (a grammar rule, say) and the names of its variables.
Place is at(File, Line, Text), or `nowhere` for a clause that was asserted.
*/

:- dynamic loaded_text/4.               % Module, Path, Name, Text

%!  load_program(+Source, +Module, -Remarks) is det.
%
%   As load_source/3, but into Module even if Source declares another: a program
%   and its correct version are likely to declare the same.

load_program(source(Name, Text), Module, Remarks) :-
    absolute_file_name(Name, Path),
    atom_string(Shared, Text),          % a string would be copied at each look
    assertz(loaded_text(Module, Path, Name, Shared)),
    (   catch(read_terms(Text, Module, (:- module(_, Exports)), _, From-To, _, first),
              error(resource_error(c_stack), _), fail)
    ->  forall(member(op(Priority, Type, Operators), Exports), op(Priority, Type, Module:Operators)),
        without_header(Text, From, To, Plain)
    ;   Plain = Text
    ),
    load_source(source(Name, Plain), Module, Remarks).

%   The header becomes a directive that does nothing, on as many lines.
without_header(Text, From, To, Plain) :-
    sub_string(Text, 0, From, _, Before),
    sub_string(Text, To, _, 0, After),
    Length is To - From,
    sub_string(Text, From, Length, _, Header),
    findall("\n", sub_string(Header, _, _, _, "\n"), Breaks),
    atomic_list_concat(Breaks, Lines),
    atomics_to_string([Before, Lines, ":- true", After], Plain).

atomics_to_string(Parts, String) :-
    atomic_list_concat(Parts, Atom),
    atom_string(Atom, String).

%   Which is `first` or `all`. What does not parse is left to the loader to report.
read_terms(Text, Module, Term, Names, From-To, Line, Which) :-
    setup_call_cleanup(open_string(Text, In),
                       ( ( peek_char(In, #) -> skip(In, 0'\n) ; true ),
                         next_term(In, Module, Read, Names, From-To, Line),
                         ( Read \= (:- encoding(_)), Which == first -> ! ; true ),
                         Term = Read
                       ),
                       close(In)).

next_term(In, Module, Term, Names, From-To, Line) :-
    repeat,
    read_term(In, Term, [ module(Module), variable_names(Names), subterm_positions(Extent),
                          term_position(Position), syntax_errors(quiet) ]),
    (   Term == end_of_file
    ->  !,
        fail
    ;   nonvar(Term),
        arg(1, Extent, From),
        arg(2, Extent, To),
        stream_position_data(line_count, Position, Line)
    ).

%!  written_clause(+Clause, -Entry) is det.

written_clause(Clause, Entry) :-
    clause_property(Clause, predicate(Module:Name/Arity)),
    functor(Head, Name, Arity),
    written_clauses(Module:Head, Entries),
    Entry = entry(Clause, _, _, _),
    memberchk(Entry, Entries).

%!  written_clauses(+Head, -Entries) is det.
%
%   Entries are those of the predicate of Head, which has its module, in order.

written_clauses(Module:Goal, Entries) :-
    functor(Goal, Name, Arity),
    functor(Head, Name, Arity),
    findall(Clause, clause(Module:Head, _, Clause), Clauses),
    findall(Path, ( member(Clause, Clauses), clause_path(Clause, Module, Path) ), Repeated),
    sort(Repeated, Paths),
    findall(Path-Terms, ( member(Path, Paths), file_terms(Path, Module, Name/Arity, Terms) ), Files),
    entries(Clauses, Module, Files, Entries).

%   load_source/3 asserts the clauses that it can, and those have no file.
clause_path(Clause, Module, Path) :-
    (   clause_property(Clause, file(File))
    ->  Path = File
    ;   loaded_text(Module, Path, _, _)
    ).

file_terms(Path, Module, Indicator, Terms) :-
    (   loaded_text(_, Path, File, Text)
    ->  true
    ;   exists_file(Path),
        atom_string(Path, File),
        read_file_to_string(Path, Text, [encoding(utf8)])
    ),
    findall(entry(_, Term, Names, at(File, Line, Written)),
            ( read_terms(Text, Module, Read, Names, From-To, Line, all),
              unqualified(Read, Term),
              defined_by(Term, Indicator),
              Length is To - From,
              sub_string(Text, From, Length, _, Bare),
              string_concat(Bare, ".", Written)
            ),
            Terms).

unqualified(Read, Term) :-
    strip_module(Read, _, Clause),
    (   compound(Clause),
        Clause =.. [Neck, Qualified, Body],
        memberchk(Neck, [:-, -->, =>])
    ->  strip_module(Qualified, _, Head),
        Term =.. [Neck, Head, Body]
    ;   Term = Clause
    ).

%!  defined_by(+Term, ?Indicator) is semidet.
%
%   Term, as it was read, is a clause of the predicate Name/Arity.

defined_by(Term, Name/Arity) :-
    (   Term = (Left --> _)
    ->  Hidden = 2
    ;   ( Term = (Left :- _) ; Term = (Left => _) ; Left = Term )
    ->  Hidden = 0
    ),
    callable(Left),
    ( Left = (Head, _) -> true ; Head = Left ),
    callable(Head),
    functor(Head, Name, Shown, _),
    Arity is Shown + Hidden.

%   The terms of a file are taken in order, for as long as their lines agree.
entries([], _, _, []).
entries([Clause|Clauses], Module, Files0, [Entry|Entries]) :-
    Entry = entry(Clause, Term, _, Place),
    (   clause_path(Clause, Module, Path),
        selectchk(Path-Terms, Files0, Others),
        ( clause_property(Clause, line_count(Line)) -> true ; true ),
        Place = at(_, Line, _),
        append(_, [Entry|Rest], Terms),
        is_source_of(Term, Clause)
    ->  Files = [Path-Rest|Others]
    ;   compiled_term(Clause, Term),
        Entry = entry(_, _, [], nowhere),
        Files = Files0
    ),
    entries(Clauses, Module, Files, Entries).

is_source_of(Term, Clause) :-
    (   clause_property(Clause, line_count(_))
    ->  true
    ;   clause(_:Head, _, Clause),
        ( Term = (Written :- _) -> Head =@= Written ; Head =@= Term )
    ).

compiled_term(Clause, Term) :-
    clause(_:Head, Body, Clause),
    ( Body == true -> Term = Head ; Term = (Head :- Body) ).
