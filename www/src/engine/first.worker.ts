import * as engine from "#engine/first";
import { serve } from "./serve.ts";

serve(engine);
