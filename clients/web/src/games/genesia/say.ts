import { phrasebook } from "../../kit/language";

export const { say, sayRich } = phrasebook("genesia");
