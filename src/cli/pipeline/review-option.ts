import { Option } from "clipanion";
import * as t from "typanion";
import { REVIEW_SUBJECTS, type ReviewSubject } from "../../core/projects/reviews.ts";

export function subjectOption(): ReviewSubject {
  return Option.String("--of", "code", {
    validator: t.isEnum(REVIEW_SUBJECTS),
    description: "What is reviewed (default: code, the final round)",
  });
}
