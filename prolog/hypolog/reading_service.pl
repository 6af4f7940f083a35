:- module(hypolog_reading_service,
          [ read_program/2              % +Source, -Reply
          ]).
:- use_module(library(apply), [maplist/2, maplist/3]).
:- use_module(saved_program, [program_entry/4]).

/** <module> The clauses of a program as tagged lists, for Python
*/

%!  read_program(+Source, -Reply) is det.
%
%   Reply has [Line, Column, Term] for each clause and directive, with Term as
%   sent_term/3 gives it. Nothing is run.

read_program(Source, Entries) :-
    findall([Line, Column, Sent],
            ( program_entry(Source, task, Entry, Locate),
              Locate = _:source_place(_, Line, Column),
              sent_entry(Entry, Locate, Sent)
            ),
            Entries).

sent_entry(directive(Goal), Locate, Sent) :-
    sent_entry((:- Goal), [], Locate, Sent).
sent_entry(clause(Head, Body, Names), Locate, Sent) :-
    sent_entry((Head :- Body), Names, Locate, Sent).

sent_entry(Term, Names, Locate, Sent) :-
    maplist(mark_variable, Names),
    term_variables(Term, Variables),
    mark_anonymous(Variables, 1),
    (   sent_term(80, Term, Sent)
    ->  true
    ;   call(Locate, Place),
        throw(input_error(Place, "this is nested more deeply than the limit of 80 levels", ""))
    ).

mark_variable(Name = Variable) :-
    put_attr(Variable, hypolog_reading_service, Name).

mark_anonymous([], _).
mark_anonymous([Variable|Variables], Number) :-
    ( attvar(Variable) -> true ; format(atom(Name), '_#~d', [Number]), mark_variable(Name = Variable) ),
    Next is Number + 1,
    mark_anonymous(Variables, Next).

%   A conjunction is one term with all its parts, so that a long body is not deep.
sent_term(Depth, Term, Sent) :-
    Depth > 0,
    Below is Depth - 1,
    (   get_attr(Term, hypolog_reading_service, Name)
    ->  tagged("variable", Name, Sent)
    ;   is_list(Term)
    ->  maplist(sent_term(Below), Term, Items),
        Sent = ["list"|Items]
    ;   compound(Term)
    ->  ( Term = (_, _) -> Name = ',', parts(Term, Parts) ; compound_name_arguments(Term, Name, Parts) ),
        atom_string(Name, Text),
        maplist(sent_term(Below), Parts, Items),
        Sent = ["compound", Text|Items]
    ;   number(Term)
    ->  tagged("number", Term, Sent)
    ;   ( string(Term) -> tagged("string", Term, Sent) ; tagged("atom", Term, Sent) )
    ).

parts(Term, Parts) :-
    ( nonvar(Term), Term = (First, Rest) -> Parts = [First|More], parts(Rest, More) ; Parts = [Term] ).

tagged(Tag, Atomic, [Tag, Text]) :-
    atom_string(Atomic, Text).
