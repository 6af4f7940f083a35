:- module(hypolog_clause_text,
          [ source_clause/3,            % +Source, -Clause, -Names
            source_pair/6,              % +Source, -Name, -General, -Specific, -Names, -Place
            at_place/2,                 % +Place, :Goal
            clause_text/3,              % +Clause, +Names, -Text
            substitution_texts/4        % +Substitution, +GeneralNames, +SpecificNames, -Texts
          ]).
:- use_module(literals).
:- autoload(library(lists), [member/2]).

/** <module> Clauses from and to the user's text

A source is `source(Name, Path)`: what messages call it, and a UTF-8 file that
holds it. Names are lists of `Name = Variable`. Errors are thrown as worker.pl
describes, without the text of the line.
*/

:- op(900, fy, not).
:- meta_predicate at_place(+, 0).

%!  source_clause(+Source, -Clause, -Names) is det.
%
%   Source holds one clause, with its full stop.

source_clause(Source, Clause, Names) :-
    findall(term(Term, TermNames, Place), source_term(Source, Term, TermNames, Place), Terms),
    (   Terms = [term(Clause, Names, Place)]
    ->  at_place(Place, clause_groups(Clause, _))
    ;   Terms = [_, term(_, _, Place)|_]
    ->  throw(input_error(Place, "a second clause starts here", "Give one clause."))
    ;   arg(1, Source, Name),
        throw(input_error(place(Name, 0, 0, ""), "there is no clause here", "The empty clause is written false."))
    ).

%!  source_pair(+Source, -Name, -General, -Specific, -Names, -Place) is nondet.

source_pair(Source, Name, General, Specific, Names, Place) :-
    source_term(Source, Term, Names, Place),
    (   nonvar(Term),
        Term = pair(Name, General, Specific)
    ->  true
    ;   throw(input_error(Place, "this is not pair(Name, General, Specific)",
                          "Put each clause in brackets: pair(a, (p(X) :- q(X)), (p(b) :- q(b), r))."))
    ).

source_term(source(File, Path), Term, Names, Place) :-
    setup_call_cleanup(open(Path, read, Stream, [encoding(utf8), bom(false)]),
                       stream_term(Stream, File, Term, Names, Place),
                       close(Stream)).

stream_term(Stream, File, Term, Names, place(File, Line, Column, "")) :-
    repeat,
    catch(read_term(Stream, Read, [module(hypolog_clause_text), variable_names(Names), term_position(Start)]),
          error(Error, Context),
          unreadable(Error, Context, File)),
    (   Read == end_of_file
    ->  !,
        fail
    ;   Term = Read,
        stream_position_data(line_count, Start, Line),
        stream_position_data(line_position, Start, Before),
        Column is Before + 1
    ).

unreadable(syntax_error(What), Context, File) :-
    ( Context = file(_, Line, Before, _) ; Context = stream(_, Line, Before, _) ),
    !,
    functor(What, Name, _),
    split_string(Name, "_", "", Words),
    atomic_list_concat(['syntax error:'|Words], ' ', Message),
    atom_string(Message, Cause),
    Column is Before + 1,
    throw(input_error(place(File, Line, Column, ""), Cause, "A clause is written as in Prolog: p(X) :- q(X, Y), r(Y).")).
unreadable(resource_error(c_stack), _, File) :-
    !,
    throw(input_error(place(File, 0, 0, ""), "a term is nested too deeply for Prolog's reader", "")).
unreadable(Error, Context, _) :-
    throw(error(Error, Context)).

%!  at_place(+Place, :Goal) is semidet.
%
%   Call Goal, and blame Place for a clause that is not made of literals.

at_place(Place, Goal) :-
    catch(Goal, error(Error, Context), blame(Error, Context, Place)).

blame(Error, Context, Place) :-
    (   ( Error = type_error(literal, Part) ; Error = domain_error(compound_non_zero_arity, Part) )
    ->  not_a_literal(Part, Place)
    ;   throw(error(Error, Context))
    ).

not_a_literal(Part, Place) :-
    (   ( var(Part) ; is_frozen(Part) )
    ->  Cause = "a variable stands where a literal is needed"
    ;   term_variables(Part, Variables),
        findall('$VAR'('_'), member(_, Variables), Variables),
        format(string(Cause), '~W is not a literal',
               [Part, [quoted(true), numbervars(true), max_depth(6), priority(999)]])
    ),
    throw(input_error(Place, Cause, "A clause is Head ; Head :- Literal, Literal. Negate an atom with \\+ or not.")).

%!  clause_text(+Clause, +Names, -Text:string) is det.
%
%   Variables without a name get one.

clause_text(Clause, Names, Text) :-
    all_named(Clause, Names, AllNames),
    (   nonvar(Clause),
        Clause = (Head :- Body)
    ->  written(Head, 1199, AllNames, HeadText),
        written(Body, 1199, AllNames, BodyText),
        format(string(Text), '~s :- ~s', [HeadText, BodyText])
    ;   written(Clause, 1199, AllNames, Text)
    ).

written(Term, Priority, Names, Text) :-
    format(string(Text), '~W',
           [Term, [quoted(true), spacing(next_argument), priority(Priority), variable_names(Names)]]).

all_named(Term, Names, AllNames) :-
    term_variables(Names, Named),
    term_variables(Named-Term, Variables),
    after(Named, Variables, Unnamed),
    new_names(Unnamed, 0, Names, AllNames).

after([], Rest, Rest).
after([_|Front], [_|List], Rest) :-
    after(Front, List, Rest).

new_names([], _, Names, Names).
new_names([Variable|Variables], Index, Taken, Names) :-
    format(atom(Name), '~W', ['$VAR'(Index), [numbervars(true)]]),
    Next is Index + 1,
    (   memberchk(Name = _, Taken)
    ->  new_names([Variable|Variables], Next, Taken, Names)
    ;   Names = [Name = Variable|More],
        new_names(Variables, Next, Taken, More)
    ).

%!  substitution_texts(+Substitution, +GeneralNames, +SpecificNames, -Texts) is det.
%
%   Texts holds `[Name, TermText]` for each variable that has a name.

substitution_texts(Substitution, GeneralNames, SpecificNames, Texts) :-
    sides(Substitution, Variables, Terms),
    copy_term(Variables-GeneralNames, Labels-LabelNames),
    label(LabelNames),
    all_named(Terms, SpecificNames, Names),
    binding_texts(Labels, Terms, Names, Texts).

sides([], [], []).
sides([Variable = Term|Substitution], [Variable|Variables], [Term|Terms]) :-
    sides(Substitution, Variables, Terms).

label([]).
label([Name = Name|Names]) :-
    label(Names).

binding_texts([], [], _, []).
binding_texts([Label|Labels], [Term|Terms], Names, Texts) :-
    (   var(Label)
    ->  Texts = More
    ;   atom_string(Label, Name),
        (   ground(Term)
        ->  written(Term, 999, [], Text)
        ;   written(Term, 999, Names, Text)
        ),
        Texts = [[Name, Text]|More]
    ),
    binding_texts(Labels, Terms, Names, More).
