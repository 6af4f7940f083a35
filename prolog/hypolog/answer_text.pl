:- module(hypolog_answer_text,
          [ question_text/2,            % +Goal, -Text
            question_wording/3,         % +Goal, -Sentence, -Prompt
            text_answer/3,              % +Goal, +Line, -Answer
            line_term/4,                % +Line, +Module, -Term, -Names
            refuse_line/3               % +Format, +Arguments, +Fix
          ]).
:- use_module(library(apply), [foldl/4, maplist/3]).
:- use_module(library(lists), [member/2, nth1/3]).
:- use_module(loader).

/** <module> Questions as a person reads them, and answers as a person types them

What cannot be read is thrown as the input_error/3 of worker.pl.
*/

%!  question_text(+Goal, -Text:string) is det.
%
%   The variables of Goal are called X, Y, Z, X4, X5, ...

question_text(Goal, Text) :-
    question_names(Goal, Names),
    format(string(Text), '~W', [Goal, [quoted(true), spacing(next_argument), priority(999), variable_names(Names)]]).

%!  question_wording(+Goal, -Sentence, -Prompt) is det.

question_wording(Goal, Sentence, Prompt) :-
    question_text(Goal, Text),
    (   ground(Goal)
    ->  format(string(Sentence), 'Is ~s true?', [Text]),
        Prompt = 'y/n/?> '
    ;   format(string(Sentence), 'Which instances of ~s are true?', [Text]),
        Prompt = 'instances> '
    ).

question_names(Goal, Names) :-
    term_variables(Goal, Variables),
    foldl(question_name, Variables, Names, 1, _).

question_name(Variable, Name = Variable, Number, Next) :-
    ( nth1(Number, ['X', 'Y', 'Z'], Name) -> true ; atom_concat('X', Number, Name) ),
    Next is Number + 1.

%!  text_answer(+Goal, +Line, -Answer) is det.
%
%   Answer, as in oracle.pl, is what Line says of Goal: y, n or ?. Instances are
%   parted by `;`, and a last `...` says that there are more. Each is the whole
%   atom, or `X = Value, Y = Value`, or just the value of the only variable.

text_answer(Goal, Line, Answer) :-
    string_lower(Line, Lower),
    split_string(Lower, "", " \t\r\n.!", [Word]),
    (   verdict_word(Verdict, Words),
        memberchk(Word, Words)
    ->  verdict_answer(Verdict, Goal, Answer)
    ;   ground(Goal)
    ->  refuse_line("that is not an answer to the question", [], "Answer y, n, or ? if you don't know.")
    ;   listed_instances(Goal, Line, Answer)
    ).

verdict_word(true, ["y", "yes", "true"]).
verdict_word(false, ["n", "no", "false", "none"]).
verdict_word(unknown, ["?", "don't know", "don\u2019t know", "dont know", "i don't know", "dk", "unknown"]).

verdict_answer(Verdict, Goal, Answer) :-
    (   ( ground(Goal) ; Verdict == unknown )
    ->  Answer = Verdict
    ;   Verdict == false
    ->  Answer = instances([], all)
    ;   refuse_instance("which instances are true?", [], Goal)
    ).

listed_instances(Goal, Line, instances(Instances, Extent)) :-
    split_string(Line, "", " \t\r\n", [Trimmed]),
    (   string_concat(Front, "...", Trimmed)
    ->  split_string(Front, "", " ;,", [Listed]),
        Extent = some
    ;   Listed = Trimmed,
        Extent = all
    ),
    line_term(Listed, user, Term, Names),
    findall(Instance, ( alternative(Term, Item), instance(Goal, Item, Names, Instance) ), Found),
    sort(Found, Instances).

alternative(Term, Item) :-
    (   nonvar(Term),
        Term = (Left ; Right)
    ->  ( alternative(Left, Item) ; alternative(Right, Item) )
    ;   Item = Term
    ).

instance(Goal, Item, Names, Instance) :-
    copy_term(Goal, Instance),
    question_names(Instance, Wanted),
    (   fills(Item, Instance, Wanted, Names),
        ground(Instance),
        acyclic_term(Instance)
    ->  true
    ;   refuse_instance("~W is not an instance of the question without variables",
                        [Item, [quoted(true), spacing(next_argument), variable_names(Names)]], Goal)
    ).

%   A bare word is more often a mistyped command than a value.
fills(Item, Instance, Wanted, Names) :-
    nonvar(Item),
    (   functor(Instance, Name, Arity),
        functor(Item, Name, Arity)
    ->  Item = Instance
    ;   ( Item = (_ = _) ; Item = (_, _) )
    ->  equations(Item, Wanted, Names)
    ;   \+ atom(Item),
        Wanted = [_ = Item]
    ).

equations(Term, Wanted, Names) :-
    nonvar(Term),
    (   Term = (First, Rest)
    ->  equations(First, Wanted, Names),
        equations(Rest, Wanted, Names)
    ;   Term = (Variable = Value),
        member(Name = Named, Names),
        Named == Variable,
        memberchk(Name = Value, Wanted)
    ).

refuse_instance(Format, Arguments, Goal) :-
    question_names(Goal, Names),
    maplist(sample_equation, Names, Equations),
    atomic_list_concat(Equations, ', ', Sample),
    format(string(Fix), "Write ~w, with ; between instances. Answer n if there is none, or ? if you don't know.", [Sample]),
    refuse_line(Format, Arguments, Fix).

sample_equation(Name = _, Equation) :-
    atom_concat(Name, ' = value', Equation).

%!  line_term(+Line, +Module, -Term, -Names) is det.
%
%   Line holds Term alone, with or without a full stop.

line_term(Line, Module, Term, Names) :-
    split_string(Line, "", " \t\r\n", [Trimmed]),
    (   catch(line_terms(Trimmed, Module, Terms), error(syntax_error(_), _), fail)
    ->  true
    ;   string_concat(Trimmed, "\n.", Ended),
        catch(line_terms(Ended, Module, Terms), error(syntax_error(What), Where), unreadable(Trimmed, What, Where))
    ),
    (   Terms = [Term-Names]
    ->  true
    ;   refuse_line("one term is needed here", [], "Write one on each line.")
    ).

line_terms(Text, Module, Terms) :-
    setup_call_cleanup(open_string(Text, In),
                       catch(stream_terms(In, Module, Terms), error(resource_error(_), _),
                             refuse_line("this term is nested too deeply for Prolog's reader", [], "")),
                       close(In)).

stream_terms(In, Module, Terms) :-
    read_term(In, Term, [module(Module), variable_names(Names)]),
    (   Term == end_of_file
    ->  Terms = []
    ;   Terms = [Term-Names|More],
        stream_terms(In, Module, More)
    ).

unreadable(Line, What, Where) :-
    message_text(error(syntax_error(What), _), Cause),
    string_length(Line, Length),
    ( Where = stream(_, 1, _, Offset) -> Column is min(Offset, Length) + 1 ; Column is Length + 1 ),
    throw(input_error(place("input", 1, Column, Line), Cause, "Check the brackets and commas.")).

%!  refuse_line(+Format, +Arguments, +Fix)
%
%   Throw an input_error/3 that has no place.

refuse_line(Format, Arguments, Fix) :-
    format(string(Cause), Format, Arguments),
    throw(input_error(place("", 0, 0, ""), Cause, Fix)).
